-- Names that could be read as SQL, as a variable, or as part of our own statements.
SELECT i % 2 AS "two words.dotted", i % 3 AS "back`tick 'single' ""double"" \",
  i % 4 AS "${x}", i % 5 AS "${env:HOME} {{y}} $label", i % 6 AS "注文日; --", i % 7 AS n, i % 8 AS "select"
FROM range(1000) t(i)
