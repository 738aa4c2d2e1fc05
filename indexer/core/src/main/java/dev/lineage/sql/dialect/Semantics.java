package dev.lineage.sql.dialect;

/**
 * The rules by which dialects give names their meaning. Each dialect's profile lists those that it
 * follows.
 */
public enum Semantics {
  BARE_NAMES_FOLD_UP,
  BARE_NAMES_FOLD_DOWN,
  /** Case never tells two tables apart, quoted or not. */
  TABLES_IGNORE_CASE,
  COLUMNS_IGNORE_CASE,
  /** Case tells two tables apart, quoted or not, whatever the server's settings. */
  TABLES_KEEP_CASE,
  /** Names have two parts at most, so what the dialect calls a database fills the schema's slot. */
  DATABASE_IS_SCHEMA,
  FOURTH_PART_IS_SERVER,
  /** A temporary table can be named with the schema that was current when it was made. */
  TEMPORARIES_LIVE_IN_SCHEMAS,
  /** RENAME TO a short name moves the table into the current schema. */
  RENAME_USES_CURRENT_SCHEMA,
  /** A CTE may read itself without the word RECURSIVE. */
  IMPLICIT_RECURSION,
  /** An output may use the alias of an earlier one. A column of that name comes first. */
  ALIAS_IN_SELECT,
  ALIAS_BEFORE_DEFINITION,
  ALIAS_IN_WHERE,
  NO_ALIAS_IN_GROUP_BY,
  NO_ALIAS_IN_HAVING,
  /** In GROUP BY and HAVING an alias comes before a column of that name. */
  ALIAS_BEFORE_COLUMN,
  /** In HAVING an alias comes before a column that is neither grouped by nor aggregated. */
  ALIAS_BEFORE_UNGROUPED_COLUMN,
  /** A cast of a column, with no alias, is named after the column. */
  CASTS_KEEP_NAMES,
  /** A {@code schema.yaml} or {@code schema.json} beside a query lists its table's columns. */
  SCHEMA_FILES,
  /** A number in GROUP BY is a constant, not an output's position. */
  NO_POSITION_IN_GROUP_BY,
  /** In {@code a.b}, {@code a} may be a column. */
  DOTTED_FIELDS,
  /** {@code FROM t, t.items} unnests a column. */
  PATHS_IN_FROM,
  /** A relation's name on its own is its whole row. */
  ROW_AS_VALUE,
  /** A star leaves the keys of USING where the left side has them, instead of first. */
  USING_KEEPS_ORDER,
  /** An output with no alias is named after its function, or the column that it casts. */
  OUTPUTS_NAMED_BY_FUNCTION,
  /** {@code "text"} is a string where no column has that name. */
  QUOTED_NAME_MAY_BE_STRING,
  VARIABLE_BEFORE_COLUMN,
  /** An output parameter's value comes back only to an argument that is marked OUTPUT. */
  OUTPUT_ON_REQUEST,
  /** A query that finds no row leaves the variables that it assigns as they were. */
  NO_ROW_KEEPS_VARIABLES,
  /** A FETCH may see the rows that were written after its cursor was declared or opened. */
  CURSORS_SEE_CHANGES,
  /**
   * Inside SQL statements a script's variable is written {@code :v}, so a bare name is a column.
   */
  VARIABLES_NEED_COLON,
  /**
   * Outside routines and blocks a variable is {@code :v} or {@code getvariable('v')}, never bare.
   */
  SCRIPT_VARIABLES_ARE_MARKED,
  /** A dotted or bare name that is no column may be a package's constant or function. */
  PACKAGE_NAMES,
  /** The columns that CREATE TABLE lists are added to its query's, and matched by name. */
  CTAS_MATCHES_BY_NAME,
  /** A derived table sees the relations before it without the word LATERAL. */
  IMPLICIT_LATERAL,
  DUAL_IS_NO_TABLE,
  /** The column that PIVOT makes for {@code 'x'} is called {@code "'x'"}. */
  PIVOT_NAMES_KEEP_QUOTES,
  /** UNPIVOT puts its value columns before its label. */
  UNPIVOT_VALUES_FIRST,
  /** An INSERT with no column list may give values for only the leading columns. */
  INSERT_MAY_FALL_SHORT,
  /** The table that UPDATE or DELETE names is the one in FROM, even under an alias. */
  TARGET_MAY_BE_IN_FROM,
  /** A table that qualifies a column joins the statement, though FROM does not list it. */
  NAMES_JOIN_TABLES,
  /** {@code LIVE.t} is the table {@code t} of the same pipeline. */
  LIVE_IS_NO_SCHEMA,
  TARGET_MAY_BE_CTE,
  VIEWS_LOOK_IN_OWN_SCHEMA,
  FUNCTIONS_LOOK_IN_OWN_SCHEMA,
  PROCEDURES_LOOK_IN_OWN_SCHEMA,
  /** A view or function looks nowhere else, whatever schema was current when it was made. */
  ONLY_OWN_SCHEMA,
  /** A name that its own schema lacks may be a public synonym. */
  PUBLIC_SYNONYMS,
  /** {@code temp.t} is a temporary table. */
  TEMP_IS_TEMPORARY,
  /** {@code v_temp_schema.t} is a temporary table. */
  LOCAL_TEMPORARY_SCHEMA,
  /** In {@code a.t}, {@code a} may be a database, and the table is then in its default schema. */
  SCHEMA_MAY_BE_DATABASE,
  /** A database is chosen by connecting to it, which most scripts leave to whoever runs them. */
  DATABASE_IS_CONNECTION,
  /** Routines may share a name and differ in their parameters' types. */
  ROUTINES_OVERLOAD,
  /** SQL runs the dialect's own macros as it does procedures or functions. */
  MACROS_ARE_CALLED,
  /** A workspace's scalar function is always called with its schema. */
  FUNCTIONS_NEED_SCHEMA,

  /** A procedure's RETURN gives a status, and no rows. */
  RETURN_IS_STATUS,
  NO_RECORD_VARIABLES,
  /** A query in brackets may be assigned whole to one variable. */
  QUERIES_ASSIGN_RESULT_SETS,
  /** Collections hold objects or records, and a plain element is COLUMN_VALUE. */
  OBJECT_COLLECTIONS,
  /** {@code @v} is the session's own, and a select list may assign it. */
  USER_VARIABLES,
  /** A function's output columns are variables, and a bare RETURN gives them. */
  OUTPUTS_ARE_VARIABLES,
  /** A trigger is named within its table, and its body is a function. */
  TRIGGERS_RUN_FUNCTIONS,
  /** An upsert's assignments see the tables of its SELECT. */
  UPSERT_SEES_SELECT,
  COPY_MATCHES_BY_NAME,
  /** In dynamic SQL {@code :name} is bound by its position. */
  BINDS_BY_POSITION,
  PROCEDURES_IN_FROM,
  VISIBLE_COLUMN_GOES_LAST,
  PLUS_JOINS_TEXT,
  /** A sum or product of integers has a wider type than either, signed or not as they are. */
  INTEGERS_WIDEN,
  FORMAT_TAKES_VALUE_FIRST,
  STRUCTS_CAST_BY_NAME,
  /** CHECKSUM is no aggregate. */
  CHECKSUM_IS_OF_ROW,
  /** Any qualifier of a variable is a block's label. */
  BLOCKS_QUALIFY_VARIABLES,
  UNNEST_SPREADS_STRUCTS,
  /** GENERATE_SERIES calls its column {@code value}. */
  SERIES_COLUMN_IS_VALUE,
  /** With one aggregate, PIVOT leaves its alias out of the columns' names. */
  PIVOT_OMITS_SOLE_MEASURE,
  /** PIVOT makes {@code total_2024}, or {@code _2024} with no alias. */
  PIVOT_NAMES_MEASURE_FIRST,
  /** {@code place.Lat} reads a column. */
  SPATIAL_PROPERTIES,
  /** A view's star is expanded each time that the view is read. */
  STARS_EXPAND_ON_READ,
  /** Concatenation gives text, whatever its operands. */
  CONCATENATION_IS_TEXT,
  /** Text joined to an array gives an array. */
  TEXT_JOINS_ARRAYS,
  /** An output's alias comes before a column in every clause, and in every other output. */
  ALIAS_HIDES_COLUMN,
  /** {@code a.b} may be the name of one column. */
  DOTTED_COLUMN_NAMES,
  /** A declared temporary table is always named {@code SESSION.t}. */
  TEMPORARIES_NEED_SESSION;

  @SuppressWarnings("EnumOrdinal") // Traits are asked for at each token and name.
  public boolean in(Dialect dialect) {
    return dialect.profile().semantics().get(ordinal());
  }
}
