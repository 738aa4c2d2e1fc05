clues: "spark ` explode collect_list collect_set tblproperties parquet"
quotes: "``"
defaultSchema: default
firstValuesColumn: col1
syntax: NESTED_COMMENTS BACKSLASH_ESCAPES DOUBLE_QUOTED_STRINGS RAW_STRINGS DOLLAR_QUOTES ADJACENT_STRINGS
  NAMES_MAY_START_WITH_DIGIT DOLLAR_PLACEHOLDERS NOTEBOOK_CELLS COLON_PATHS ARROW_LAMBDAS DATE_PART_FIRST
  OPTIONAL_JOIN_CONDITION FORMAT_PATHS COMMA_RANKS_WITH_JOIN USE_NAMES_SCHEMA FUNCTIONS_NAME_CLASSES
  ALTER_VERB_CARRIES_OVER STREAMING_READS GLOBAL_TEMPORARY_VIEWS SESSION_VARIABLES DATA_SOURCE_TABLES
  TABLES_WITHOUT_COLUMNS VALUES_TAKE_ALIAS EXCHANGE_MOVES_ROWS USING_NAMES_POLICY MAP_REDUCE SET_SUBSTITUTES
semantics: TABLES_IGNORE_CASE COLUMNS_IGNORE_CASE ALIAS_IN_SELECT DOTTED_FIELDS PIVOT_OMITS_SOLE_MEASURE
  CASTS_KEEP_NAMES
pseudoColumns: GROUPING__ID
tableReaders: TABLE_CHANGES
rowFunctions: explode explode_outer posexplode posexplode_outer inline inline_outer
types: {integer: INT, real: DOUBLE, text: STRING}
returns:
  - to_json -> $text
  - row_number rank dense_rank ntile -> $integer
  - avg(integer) x/y(integer) -> $real
  - floor(decimal) -> $decimal
  - floor(number) -> $bigint
  - dateadd#2 add_months -> $date
  - dateadd -> $timestamp
  - x-y -> INTERVAL
  - timestampdiff -> $bigint
  - date_trunc -> $timestamp
shapes:
  - withfield -> set
  - dropfields -> remove
  - flatten reverse -> keep 0
  - map_concat -> keep
  - from_json -> schema
  - variant_get try_variant_get -> path
  - to_variant_object -> json
