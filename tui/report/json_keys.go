package report

import (
	"skewscope/fixtures/flows"
	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/doubt"
	"skewscope/model/forecast"
)

// Programs rely on these keys. What is unknown or doesn't exist is null.
type (
	jsonAnswer struct {
		Source        string               `json:"source"`
		Note          string               `json:"note,omitempty"`
		Rows          int64                `json:"rows"`
		SizeBytes     *int64               `json:"size_bytes"`
		SizeSource    *model.SizeOrigin    `json:"size_source"`
		RowBytes      *jsonRowBytes        `json:"row_bytes"`
		CapBytes      int64                `json:"cap_bytes"`
		Growth        float64              `json:"growth"`
		Headroom      float64              `json:"headroom"`
		Reading       model.Reading        `json:"reading"`
		ReadingSource answer.ReadingSource `json:"reading_source"`
		Target        string               `json:"target"`
		BestKey       *string              `json:"best_key"`
		Answer        jsonChoice           `json:"answer"`
		Warnings      doubt.List           `json:"warnings"`
		Columns       []jsonColumn         `json:"columns"`
		Suggestions   []jsonSuggestion     `json:"suggestions"`
		Split         *jsonSplit           `json:"split"`
		Drift         *jsonDrift           `json:"drift,omitempty"`
		Advice        *jsonAdvice          `json:"advice,omitempty"`
		Snippet       *string              `json:"snippet"`
	}
	jsonRowBytes struct {
		Mean float64 `json:"mean"`
		Max  int64   `json:"max"`
	}
	jsonChoice struct {
		Key          *string          `json:"key"`
		Loads        *int64           `json:"loads"`
		PerBatch     *int64           `json:"values_per_batch"`
		Fits         *bool            `json:"fits"`
		Outcome      answer.Outcome   `json:"outcome"`
		Cause        answer.Cause     `json:"cause"`
		Room         *float64         `json:"room"`
		HoldsUntil   *string          `json:"holds_until"`
		Clock        *string          `json:"clock"`
		GrowthSource *forecast.Source `json:"growth_source"`
		DaysLeft     *int             `json:"days_left"`
		ForAYear     *int64           `json:"loads_for_a_year"`
		Rising       []jsonRiser      `json:"rising"`
		Select       *string          `json:"select"`
		Reads        *float64         `json:"reads"`
	}

	jsonRiser struct {
		Value       *string `json:"value"`
		Share       float64 `json:"share"`
		RecentShare float64 `json:"recent_share"`
	}

	jsonGrown struct {
		Value    string `json:"value"`
		RowsThen *int64 `json:"rows_then"`
		RowsNow  int64  `json:"rows_now"`
	}
	jsonColumn struct {
		Name        string        `json:"name"`
		Type        string        `json:"type"`
		Role        *model.Role   `json:"role"`
		Expr        *string       `json:"expr"`
		Verdict     model.Fitness `json:"verdict"`
		Reason      *string       `json:"reason"`
		NullRows    *int64        `json:"null_rows"`
		NotNull     *bool         `json:"not_null"`
		Distinct    *int64        `json:"distinct"`
		MaxValues   *int64        `json:"max_values_per_batch"`
		MinLoads    *int64        `json:"min_loads"`
		GuideLoads  *int64        `json:"guide_min_loads"`
		Weighed     bool          `json:"weighed"`
		Recommended *int64        `json:"recommended_loads"`
		Reads       *float64      `json:"reads"`
		SafeBoth    *bool         `json:"safe_both_readings"`
		Warnings    doubt.List    `json:"warnings"`
		At          *jsonAt       `json:"at,omitempty"`
		Target      *jsonRating   `json:"target,omitempty"`
	}
	jsonAt struct {
		Loads          int64    `json:"loads"`
		ValuesPerBatch *int64   `json:"values_per_batch"`
		Batches        *int64   `json:"batches"`
		WorstRows      *int64   `json:"worst_rows"`
		KeyOrderRows   *int64   `json:"key_order_rows"`
		WorstBytes     *int64   `json:"worst_bytes"`
		KeyOrderBytes  *int64   `json:"key_order_bytes"`
		DecodedBytes   *int64   `json:"decoded_bytes"`
		Reads          *float64 `json:"reads"`
		Fits           *bool    `json:"fits"`
	}
	jsonSuggestion struct {
		Key          string               `json:"key"`
		Kind         model.SuggestionKind `json:"kind"`
		Inputs       []string             `json:"inputs"`
		Loads        *int64               `json:"loads"`
		Measured     bool                 `json:"measured"`
		WorstRows    *int64               `json:"worst_rows"`
		SafeBoth     *bool                `json:"safe_both_readings"`
		Select       string               `json:"select"`
		TileSelect   string               `json:"tile_select"`
		TileEstimate bool                 `json:"tile_select_is_estimate"`
		Notes        []string             `json:"notes"`
	}
	jsonDrift struct {
		RowsThen      int64             `json:"rows_then"`
		SizeBytesThen *int64            `json:"size_bytes_then"`
		FittedThen    *bool             `json:"fitted_then"`
		BestThen      *jsonFormer       `json:"best_then"`
		Columns       []jsonColumnDrift `json:"columns"`
		Grown         []jsonGrown       `json:"grown"`
	}
	jsonFormer struct {
		Key     string `json:"key"`
		Loads   int64  `json:"loads"`
		FitsNow *bool  `json:"fits_now"`
	}
	jsonColumnDrift struct {
		Name         string         `json:"name"`
		VerdictThen  *model.Fitness `json:"verdict_then"`
		VerdictNow   *model.Fitness `json:"verdict_now"`
		MinLoadsThen *int64         `json:"min_loads_then"`
		MinLoadsNow  *int64         `json:"min_loads_now"`
		NewNullRows  *int64         `json:"new_null_rows"`
	}
	jsonRating struct {
		Status jsonStatus `json:"status"`
		Figure string     `json:"figure"`
	}
	jsonAdvice struct {
		Status   jsonStatus    `json:"status"`
		Keys     []string      `json:"keys"`
		Setting  *string       `json:"setting"`
		Headline string        `json:"headline"`
		Facts    []answer.Fact `json:"facts"`
	}

	jsonFlows struct {
		Flows []jsonFlow `json:"flows"`
	}

	jsonFlow struct {
		Name        string       `json:"name"`
		Status      flows.Status `json:"status"`
		Reason      string       `json:"reason"`
		Key         string       `json:"key"`
		Loads       int64        `json:"loads"`
		HoldsUntil  *string      `json:"holds_until"`
		Clock       *string      `json:"clock"`
		Recommended *int64       `json:"recommended_loads"`
		Instead     *jsonInstead `json:"instead"`
		Culprit     *jsonCulprit `json:"culprit"`
		Warnings    doubt.List   `json:"warnings"`
	}

	jsonInstead struct {
		Key      string     `json:"key"`
		Loads    int64      `json:"loads"`
		Select   *string    `json:"select"`
		Warnings doubt.List `json:"warnings"`
		Notes    []string   `json:"notes"`
	}
)

// jsonStatus is another tool's verdict.
type jsonStatus string

var jsonStatuses = map[answer.Outcome]jsonStatus{answer.Fits: "ok", answer.Wary: "ok", answer.Fails: "fails", answer.Unknown: "unknown"}
