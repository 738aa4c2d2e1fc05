// Locks the store's node, so that the transactions of different runs take turns.
MATCH (store:LineageStore {key: 'lineage'})
SET store.turn = true
REMOVE store.turn
WITH store
OPTIONAL MATCH (run:Run {key: $run})
RETURN store.format AS format, run.status AS status
