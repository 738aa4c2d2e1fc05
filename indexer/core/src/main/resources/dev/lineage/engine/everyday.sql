-- Everyday constructs, which WarmUp traces to load the code that reads them.
CREATE TABLE r.sale (id INT PRIMARY KEY, shop INT, day DATE, amount NUMERIC(9, 2), note TEXT);
CREATE TABLE r.shop (id INT, town VARCHAR(40), size INT);
CREATE TABLE r.total (shop INT, amount NUMERIC(12, 2));

CREATE VIEW r.best AS
WITH daily AS (
  SELECT shop, day, sum(amount) AS amount, count(*) AS sales, count(DISTINCT note) AS notes
  FROM r.sale
  WHERE day BETWEEN DATE '2020-01-01' AND CAST('2020-12-31' AS DATE) + INTERVAL '1' DAY
    AND note NOT LIKE 'void%' AND shop IN (1, 2, 3) AND amount IS NOT NULL
  GROUP BY ROLLUP (shop, day)
  HAVING sum(amount) > (SELECT avg(amount) * 0.9 FROM r.sale)
), ranked AS (
  SELECT d.*, rank() OVER (PARTITION BY shop ORDER BY amount DESC ROWS UNBOUNDED PRECEDING) AS place
  FROM daily d
)
SELECT s.town || ' ' || substr(s.town, 1, 2) AS label,
       CASE WHEN x.sales > 0 THEN round(x.amount / x.sales, 2) ELSE NULL END AS mean,
       coalesce(x.notes, 0) - abs(-1) AS "others"
FROM ranked x LEFT JOIN r.shop s ON s.id = x.shop, (SELECT max(size) AS size FROM r.shop) big
WHERE (x.place <= 3 OR s.size = big.size)
  AND EXISTS (SELECT * FROM r.total t WHERE t.shop = s.id)
  AND s.id IN (SELECT shop FROM r.sale INTERSECT SELECT id FROM r.shop)
ORDER BY 1, mean DESC NULLS LAST
LIMIT 100;

CREATE TABLE r.every AS
SELECT id, amount FROM r.sale
UNION ALL SELECT id, size FROM r.shop
UNION ALL SELECT DISTINCT shop, 0 FROM r.total JOIN r.sale USING (shop);

CREATE PROCEDURE r.load(since DATE) LANGUAGE plpgsql AS $$
DECLARE
  least_amount NUMERIC;
BEGIN
  SELECT min(amount) INTO least_amount FROM r.sale;
  CREATE TEMPORARY TABLE fresh AS SELECT shop, amount FROM r.sale WHERE day >= since;
  UPDATE fresh SET amount = amount - least_amount WHERE amount > 0;
  IF since IS NULL THEN
    DELETE FROM r.total WHERE shop IN (SELECT shop FROM fresh);
  END IF;
  INSERT INTO r.total (shop, amount) SELECT shop, sum(amount) FROM fresh GROUP BY shop;
  MERGE INTO r.total t USING fresh f ON t.shop = f.shop
  WHEN MATCHED THEN UPDATE SET amount = f.amount
  WHEN NOT MATCHED THEN INSERT (shop, amount) VALUES (f.shop, f.amount);
  DROP TABLE fresh;
END $$;

CALL r.load(current_date);
