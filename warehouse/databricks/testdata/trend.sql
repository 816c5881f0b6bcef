-- Synthetic: 400 days of orders. Tenant 9999 began 20 days ago, and its rows are wide.
SELECT
  TIMESTAMP '2024-01-01' + to_seconds(i * 1728) AS ordered_at,
  DATE '2024-01-01' + CAST(i // 50 - i % 700 AS INTEGER) AS signup,
  CASE WHEN i % 999 = 0 THEN 0 ELSE CAST(strftime(DATE '2024-01-01' + CAST(i // 50 AS INTEGER), '%Y%m%d') AS INTEGER) END AS day_code,
  CASE WHEN i >= 19000 AND i % 5 = 0 THEN '9999' ELSE CAST(i % 97 AS VARCHAR) END AS tenant,
  CAST(i // 1500 AS INTEGER) AS period,
  repeat('x', CASE WHEN i >= 19000 AND i % 5 = 0 THEN 2000 ELSE 5 END) AS payload
FROM range(20000) t(i)
