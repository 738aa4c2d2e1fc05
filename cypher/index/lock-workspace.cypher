// Never committed. The uniqueness constraint makes a second MERGE wait for this transaction's end.
MERGE (lock:LineageLock {key: $workspace})
SET lock.held = true
