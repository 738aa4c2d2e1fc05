MATCH (store:LineageStore {key: 'lineage'})
RETURN store.format AS format
