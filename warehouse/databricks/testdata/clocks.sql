-- Synthetic: 100 days of 50 rows, with the time written in every way but as a date. A few rows have a sentinel.
SELECT
  if(i % 500 = 0, 0, s) AS seconds_at,
  if(i % 500 = 0, NULL, s * 1000) AS millis_at,
  CAST(if(i % 500 = 0, -1, s * 1000000) AS DECIMAL(20, 0)) AS micros_at,
  if(i % 500 = 0, 9223372036854775807, s * 1000000000) AS nanos_at,
  if(i % 500 = 0, 'unknown', CAST(s AS VARCHAR)) AS text_at,
  if(i % 500 = 0, 'NaN'::DOUBLE, s / 86400 + 25569) AS sheet_date,
  year(t) AS year, strftime(t, '%m') AS month, if(i % 500 = 0, 32, day(t)) AS day,
  i % 7 AS store
FROM (SELECT i, 1704067200 + i * 1728 AS s, make_timestamp(s * 1000000) AS t FROM range(5000) r(i))
