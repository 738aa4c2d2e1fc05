// How fresh the graph is
// When was each workspace last indexed, from which commit, and how much of it was understood?
MATCH (run:Run)
WITH run ORDER BY run.startedAt DESC
WITH run.workspace AS workspace, collect(run) AS runs
WITH workspace, runs[0] AS latest, head([run IN runs WHERE run.status = 'succeeded']) AS good
RETURN workspace, toString(good.finishedAt) AS indexedAt,
  duration.inSeconds(good.finishedAt, datetime()).hours AS hoursAgo, good.commit AS commit,
  latest.status AS lastRun, latest.error AS error, good.coverage AS coverage, good.partial AS partial,
  good.failed AS failed, good.staleOperations AS staleOperations
ORDER BY workspace
