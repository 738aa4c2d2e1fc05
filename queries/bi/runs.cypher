// Coverage per run
// How much of each workspace did each run understand, and how much did it change?
MATCH (run:Run)
RETURN run.key AS key, run.workspace AS workspace, run.startedAt AS startedAt,
  run.finishedAt AS finishedAt, run.status AS status, run.commit AS commit, run.version AS version,
  run.files AS files, run.total AS statements, run.parsed AS parsed, run.partial AS partial,
  run.skipped AS skipped, run.failed AS failed, run.coverage AS coverage,
  run.staleOperations AS staleOperations, run.changes AS changes
ORDER BY startedAt, key
