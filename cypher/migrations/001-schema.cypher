// Storage format 1. Each statement may run twice, since a run may be killed between two of them.
CREATE CONSTRAINT lineage_store_key IF NOT EXISTS FOR (n:LineageStore) REQUIRE n.key IS UNIQUE;
CREATE CONSTRAINT lineage_workspace_key IF NOT EXISTS FOR (n:LineageWorkspace) REQUIRE n.key IS UNIQUE;
CREATE CONSTRAINT lineage_lock_key IF NOT EXISTS FOR (n:LineageLock) REQUIRE n.key IS UNIQUE;
CREATE CONSTRAINT lineage_record_key IF NOT EXISTS FOR (n:LineageRecord) REQUIRE n.key IS UNIQUE;
CREATE INDEX lineage_record_workspace IF NOT EXISTS FOR (n:LineageRecord) ON (n.owner);
CREATE INDEX lineage_record_subject IF NOT EXISTS FOR (n:LineageRecord) ON (n.subject);

CREATE CONSTRAINT lineage_asset_key IF NOT EXISTS FOR (n:Asset) REQUIRE n.key IS UNIQUE;
CREATE CONSTRAINT lineage_column_key IF NOT EXISTS FOR (n:Column) REQUIRE n.key IS UNIQUE;
CREATE CONSTRAINT lineage_routine_key IF NOT EXISTS FOR (n:Routine) REQUIRE n.key IS UNIQUE;
CREATE CONSTRAINT lineage_operation_key IF NOT EXISTS FOR (n:Operation) REQUIRE n.key IS UNIQUE;
CREATE CONSTRAINT lineage_metric_key IF NOT EXISTS FOR (n:Metric) REQUIRE n.key IS UNIQUE;
CREATE CONSTRAINT lineage_diagnostic_key IF NOT EXISTS FOR (n:Diagnostic) REQUIRE n.key IS UNIQUE;
CREATE CONSTRAINT lineage_source_file_key IF NOT EXISTS FOR (n:SourceFile) REQUIRE n.key IS UNIQUE;
CREATE CONSTRAINT lineage_run_key IF NOT EXISTS FOR (n:Run) REQUIRE n.key IS UNIQUE;
CREATE CONSTRAINT lineage_change_key IF NOT EXISTS FOR (n:Change) REQUIRE n.key IS UNIQUE;

// Names, in any letter case and by their last part.
CREATE INDEX lineage_asset_lookup IF NOT EXISTS FOR (n:Asset) ON (n.lookup);
CREATE INDEX lineage_asset_lookup_name IF NOT EXISTS FOR (n:Asset) ON (n.lookupName);
CREATE INDEX lineage_asset_lookup_dbt_name IF NOT EXISTS FOR (n:Asset) ON (n.lookupDbtName);
CREATE INDEX lineage_column_lookup IF NOT EXISTS FOR (n:Column) ON (n.lookup);
CREATE INDEX lineage_column_lookup_name IF NOT EXISTS FOR (n:Column) ON (n.lookupName);
CREATE INDEX lineage_routine_lookup IF NOT EXISTS FOR (n:Routine) ON (n.lookup);
CREATE INDEX lineage_routine_lookup_name IF NOT EXISTS FOR (n:Routine) ON (n.lookupName);

// The edges that do not touch their operation are found by its key.
CREATE INDEX lineage_maps_to_operation IF NOT EXISTS FOR ()-[r:MAPS_TO]-() ON (r.operation);
CREATE INDEX lineage_influences_operation IF NOT EXISTS FOR ()-[r:INFLUENCES]-() ON (r.operation);
CREATE INDEX lineage_feeds_operation IF NOT EXISTS FOR ()-[r:FEEDS]-() ON (r.operation);
CREATE INDEX lineage_joins_operation IF NOT EXISTS FOR ()-[r:JOINS]-() ON (r.operation);
