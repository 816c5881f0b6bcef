{{- /* The statement is written with no schema at hand, so these go by typeof, which the engine works out once.

A CASE can't choose between types, since all its branches must suit the value. But a struct's field names are settled
before its fields are used, so "scalar" and "spelling" choose by which of two fields gets the name that is read. */ -}}

{{define "scalar" -}}
named_struct(if(typeof({{.}}) RLIKE {{nestedType}}, 'dropped', 'kept'), {{.}},
      if(typeof({{.}}) RLIKE {{nestedType}}, 'kept', 'dropped'), CAST(NULL AS STRING)).kept AS {{.}}
{{- end}}

{{- /* A value as a live scan labels it. An instant is in UTC, whatever the session's zone. */ -}}
{{define "spelling" -}}
CASE typeof({{.}})
        WHEN 'binary' THEN hex(CAST({{.}} AS STRING))
        WHEN 'timestamp' THEN CAST({{printf `named_struct(if(typeof(%[1]s) = 'timestamp', 'kept', 'dropped'), %[1]s,
          if(typeof(%[1]s) = 'timestamp', 'dropped', 'kept'), CAST(NULL AS TIMESTAMP)).kept` . | utcTime}} AS STRING)
        ELSE CAST({{.}} AS STRING) END
{{- end}}

{{define "key width" -}}
CASE {{- $key := .}}{{range fixedWidths}}
      WHEN typeof({{$key}}) RLIKE {{printf "^(%s)$" .Types | text}} THEN {{.Bytes}}L{{end}}
      ELSE CAST(coalesce(octet_length(CAST({{.}} AS STRING)), 0) AS BIGINT) END
{{- end}}

{{- /* A row's decoded bytes, as a live scan would find them. Each value is paired, by way of JSON, with its type, and a nested one
loses what JSON adds to its plain text. They don't pair off if a column's name reads like a type, and that is an error.
No shape can be written as JSON, so a row that has one weighs 0, which the reader takes as not weighed. */ -}}
{{define "row width" -}}
if(typeof(struct(*)) RLIKE {{spatialType}}, 0L, aggregate(
      zip_with(
        -- The type of each column, as its fixed width or else its first word.
        regexp_extract_all({{range typeRewrites}}regexp_replace({{end}}typeof(struct(*)),
        {{- range typeRewrites}}
          {{text .Pattern}}, {{text .With}}),
        {{- end}}
          ':(\\w+)[^:,]*,', 1),
        map_entries(from_json(to_json(struct(*), map('ignoreNullFields', 'false')), 'map<string,string>')),
        (skewscope_type, skewscope_field) -> CASE
          WHEN skewscope_type IS NULL OR skewscope_field IS NULL THEN NULL
          WHEN skewscope_type IN ('1', '2', '4', '8', '16') THEN CAST(skewscope_type AS INT)
          WHEN skewscope_field.value IS NULL THEN 0
          WHEN skewscope_type = 'binary' THEN octet_length(unbase64(skewscope_field.value))
          WHEN skewscope_type IN ('array', 'struct') THEN octet_length(replace(regexp_replace(skewscope_field.value, '"[^"]*":|"', ''), ',', ', '))
          WHEN skewscope_type = 'map' THEN octet_length(replace(replace(replace(skewscope_field.value, '":', ' -> '), '"', ''), ',', ', '))
          ELSE octet_length(skewscope_field.value) END),
      0L, (skewscope_sum, skewscope_width) -> skewscope_sum + skewscope_width,
      skewscope_sum -> coalesce(skewscope_sum, raise_error('A row could not be weighed; run skewscope sql again with --no-weigh'))))
{{- end}}

{{define "fields"}}concat(rtrim('>', typeof((SELECT struct(*) FROM {{.}} LIMIT 0))), ','){{end}}

{{- /* The names of the TIMESTAMP columns and fields, by which the reader tells whether a computed key goes by the time zone. */}}
{{define "instants"}}url_encode(array_join(regexp_extract_all(typeof(whole_row), '([^<,]+):timestamp[,>]', 1), ',')){{end}}
