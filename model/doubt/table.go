package doubt

// The table's size.
var (
	StaleSize       = declare("stale_size", OfTable, Withholds, Sized)
	TinySize        = declare("tiny_size", OfTable, Withholds, NoFlag)
	FixedSize       = declare("fixed_size", OfTable, Withholds, NoFlag)
	TableSizeUnused = declare("table_size_unused", OfTable, Withholds, RowsSized)
	QueryWidens     = declare("query_widens", OfTable, Withholds, RowsSized)
	EstimatedSize   = declare("estimated_size", OfTable, Informs, NoFlag)
	DriftSize       = declare("drift_size", OfTable, Informs, NoFlag)
	Sample          = declare("sample", OfTable, Informs, NoFlag)
)

// The rows' widths.
var (
	RoughWidths         = declare("rough_widths", OfTable, Withholds, NoFlag)
	RowsAsEven          = declare("rows_as_even", OfTable, Reserves, NoFlag)
	DeltaColumnsSkipped = declare("delta_columns_skipped", OfTable, Withholds, AsEven)
	NestedShapes        = declare("nested_shapes", OfTable, Withholds, AsEven)
	SpatialUnweighed    = declare("spatial_unweighed", OfTable, Informs, NoFlag)
	Unweighed           = declare("unweighed", OfKey, Withholds, NoFlag)
	ClockUnweighed      = declare("clock_unweighed", OfKey, Withholds, NoFlag)
)

// Which rows Domo would see.
var (
	SourceFailed      = declare("source_failed", OfTable, Withholds, NoFlag)
	RowFilter         = declare("row_filter", OfTable, Withholds, SameAccess)
	MissingFiles      = declare("missing_files", OfTable, Withholds, NoFlag)
	DeltaFilesDiffer  = declare("delta_files_differ", OfTable, Withholds, NoFlag)
	DeltaChecksum     = declare("delta_checksum", OfTable, Withholds, NoFlag)
	Unpinned          = declare("unpinned", OfTable, Informs, NoFlag)
	RowsChanged       = declare("rows_changed", OfTable, Informs, NoFlag)
	FilesSkipped      = declare("files_skipped", OfTable, Informs, NoFlag)
	UncommittedFiles  = declare("uncommitted_files", OfTable, Informs, NoFlag)
	OutsidePartitions = declare("outside_partitions", OfTable, Informs, NoFlag)
	ColumnsDiffer     = declare("columns_differ", OfTable, Informs, NoFlag)
)

// The query. One that the tile can't run fails, whatever is warned of here.
var (
	TiedOrder      = declare("tied_order", OfTable, Withholds, NoFlag)
	QueryFails     = declare("query_fails", OfTable, Informs, NoFlag)
	QueryCTE       = declare("query_cte", OfTable, Informs, NoFlag)
	Volatile       = declare("volatile", OfTable, Informs, NoFlag)
	UnstableOrder  = declare("unstable_order", OfTable, Informs, NoFlag)
	DerivedLocally = declare("derived_locally", OfTable, Informs, NoFlag)
)

// How text was read.
var (
	HeaderDoubtful = declare("header_doubtful", OfTable, Withholds, HeaderSet)
	HeaderGaps     = declare("header_gaps", OfTable, Withholds, HeaderSet)
	TitleDoubtful  = declare("title_doubtful", OfTable, Withholds, HeaderSet)
	TotalDoubtful  = declare("total_doubtful", OfTable, Withholds, FootSet)
	CountGuessed   = declare("count_guessed", OfTable, Withholds, NoFlag)
	CountsAsData   = declare("counts_as_data", OfTable, Withholds, KindNamed)
	ReadAsCounts   = declare("read_as_counts", OfTable, Informs, NoFlag)
	NoHeader       = declare("no_header", OfTable, Informs, NoFlag)
	HeaderJoined   = declare("header_joined", OfTable, Informs, NoFlag)
	HeaderRepeated = declare("header_repeated", OfTable, Informs, NoFlag)
	LinesSkipped   = declare("lines_skipped", OfTable, Informs, NoFlag)
	TitleSkipped   = declare("title_skipped", OfTable, Informs, NoFlag)
	UnitsSkipped   = declare("units_skipped", OfTable, Informs, NoFlag)
	LeadSkipped    = declare("lead_skipped", OfTable, Informs, NoFlag)
	TotalSkipped   = declare("total_skipped", OfTable, Informs, NoFlag)
	FootSkipped    = declare("foot_skipped", OfTable, Informs, NoFlag)
	NotesSkipped   = declare("notes_skipped", OfTable, Informs, NoFlag)
	EmptyRows      = declare("empty_rows", OfTable, Informs, NoFlag)
	OneColumn      = declare("one_column", OfTable, Informs, NoFlag)
	NullKeys       = declare("null_keys", OfTable, Informs, NoFlag)
	NullWords      = declare("null_words", OfTable, Informs, NoFlag)
	MixedJSON      = declare("mixed_types", OfTable, Informs, NoFlag)
	FlagIgnored    = declare("flag_ignored", OfTable, Informs, NoFlag)
)

// Whether a key's counts are what the tile would find.
var (
	Masked         = declare("masked", OfKey, Withholds, SameAccess)
	NullText       = declare("null_text", OfKey, Withholds, NullsNamed)
	MixedTypes     = declare("mixed_types", OfKey, Withholds, NoFlag)
	LongDecimal    = declare("long_decimal", OfKey, Withholds, NoFlag)
	Nanoseconds    = declare("nanoseconds", OfKey, Withholds, NoFlag)
	DeltaCollation = declare("delta_collation", OfKey, Withholds, NoFlag)
	TimeZone       = declare("time_zone", OfKey, Withholds, NoFlag)
	HashMayCollide = declare("hash_may_collide", OfKey, Withholds, NoFlag)
	Unproven       = declare("unproven", OfKey, Withholds, NoFlag)
	TextLikeNull   = declare("text_like_null", OfKey, Informs, NoFlag)
	Collated       = declare("collated", OfKey, Informs, NoFlag)
)

// Whether it is a good key.
var (
	FloatKey       = declare("float_key", OfKey, Cautions, NoFlag)
	Measure        = declare("measure", OfKey, Cautions, NoFlag)
	LongText       = declare("long_text", OfKey, Cautions, NoFlag)
	UpdatedInPlace = declare("updated_in_place", OfKey, Cautions, NoFlag)
	NoHeadroom     = declare("no_headroom", OfKey, Informs, NoFlag)
	OtherReading   = declare("other_reading", OfKey, Informs, NoFlag)
)

// What a search could not see.
var (
	FailedColumns    = declare("failed_columns", OfSearch, Withholds, NoFlag)
	FailedSuggestion = declare("failed_suggestion", OfSearch, Withholds, NoFlag)
	Uncounted        = declare("uncounted", OfSearch, Withholds, NoFlag)
	DoubtedColumn    = declare("doubted_column", OfSearch, Withholds, NoFlag)
	NestedColumn     = declare("nested_column", OfSearch, Withholds, NoFlag)
)

// The days to come.
var (
	Undated          = declare("undated", OfKey, Withholds, NoFlag)
	Searching        = declare("searching", OfKey, Withholds, NoFlag)
	YoungTable       = declare("young_table", OfKey, Reserves, NoFlag)
	ClockUnused      = declare("clock_unused", OfTable, Informs, NoFlag)
	StaleClock       = declare("stale_clock", OfTable, Informs, NoFlag)
	ReadingDisproved = declare("reading_disproved", OfTable, Informs, NoFlag)
)

// Found only in captures of earlier releases. Their other codes withhold, as any that is not declared does.
var (
	_ = declare("blank_rows", OfTable, Informs, NoFlag)
	_ = declare("column_unnamed", OfTable, Informs, NoFlag)
	_ = declare("hidden_data", OfTable, Informs, NoFlag)
	_ = declare("second_header", OfTable, Informs, NoFlag)
	_ = declare("spellings_joined", OfTable, Informs, NoFlag)
	_ = declare("total_row", OfTable, Informs, NoFlag)
)
