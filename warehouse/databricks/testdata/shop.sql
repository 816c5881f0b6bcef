-- A small table with a unique id, a NULL trap and one giant value.
SELECT i AS id,
  TIMESTAMP '2024-01-01' + to_minutes(i * 13) AS created,
  CASE WHEN i % 200 > 0 THEN CAST(i % 499 AS INTEGER) END AS store,
  CASE WHEN i % 2 = 0 THEN 'giant' WHEN i % 7 = 0 THEN '' ELSE 'c/' || i % 41 END AS customer
FROM range(20000) t(i)
