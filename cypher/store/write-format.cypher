MERGE (store:LineageStore {key: 'lineage'})
SET store.format = CASE WHEN store.format > $format THEN store.format ELSE $format END
