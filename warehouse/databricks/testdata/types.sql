-- Every scalar type, with the values that engines are most likely to disagree on.
WITH r AS (SELECT i, CAST(floor(sqrt(i % 144)) AS INTEGER) + 1 AS pick FROM range(120000) t(i))
SELECT i AS id,
  CASE WHEN i < 110000 THEN 'k' || i * 7 % 100000 END AS at_the_limit,
  CAST([-128, 127, 0, -1][pick % 5] AS TINYINT) AS tiny,
  CAST(i % 317 * 100 - 9000 AS SMALLINT) AS small,
  CAST(floor(pow(20000, i / 120000)) AS INTEGER) AS skewed,
  [-9223372036854775808, 9223372036854775807, 9007199254740992, 9007199254740993][pick % 4 + 1] AS big,
  CAST(['0.0', '-0.0', 'NaN', '1.5', 'Infinity', '-Infinity', '-NaN'][pick % 8] AS FLOAT) AS single,
  CAST(['0.0', '-0.0', 'NaN', '1.5', 'Infinity', '-Infinity', '-NaN', '1e300', '5e-324'][pick % 10] AS DOUBLE) AS twice,
  CAST((i % 700 - 350) / 100 AS DECIMAL(10, 2)) AS money,
  CAST('1234567890123456789012345678.000000000' || pick % 10 AS DECIMAL(38, 10)) AS wide,
  ['', ' ', 'a', 'A', 'a ', 'null', '\N', '日本語', '～', '😀', 'x''"`${y}~!/%+,' || chr(10) || chr(9), repeat('é', 400)][pick % 12 + i % 2] AS words,
  [true, false][pick % 3] AS flag,
  [DATE '1970-01-01', DATE '9999-12-31', DATE '1969-12-31', DATE '2024-02-29', DATE '1900-01-01'][pick % 5 + 1] AS day,
  TIMESTAMP '2024-03-10 01:00:00' + to_microseconds(i % 900 * 7000001) AS wall_clock,
  CAST(TIMESTAMP '2024-11-03 05:00:00' + to_minutes(i % 1500) AS TIMESTAMPTZ) AS instant,
  [''::BLOB, '\x00'::BLOB, '\xFF'::BLOB, '\x7F\x01'::BLOB][pick % 5] AS bytes,
  CAST(NULL AS INTEGER) AS nothing,
  [pick] AS a_list, {'a': pick} AS a_struct, MAP {'a': pick} AS a_map
FROM r
