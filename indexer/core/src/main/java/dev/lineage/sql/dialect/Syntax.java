package dev.lineage.sql.dialect;

/**
 * The ways of writing SQL on which dialects disagree. Each dialect's profile lists those that it
 * follows. Syntax that can mean only one thing is read in every dialect, and is not listed.
 */
public enum Syntax {
  HASH_COMMENTS,
  SLASH_COMMENTS,
  NESTED_COMMENTS,
  /** The server runs what stands in a comment that opens with an exclamation mark. */
  EXECUTABLE_COMMENTS,
  BACKSLASH_ESCAPES,
  DOUBLE_QUOTED_STRINGS,
  /** Three quotes open a string, so a doubled quote is no escape. */
  TRIPLE_QUOTES,
  RAW_STRINGS,
  /** {@code q'[text]'}. */
  ALTERNATIVE_QUOTES,
  DOLLAR_QUOTES,
  /** Strings side by side are one string. Elsewhere the second is an alias. */
  ADJACENT_STRINGS,
  BRACKETED_NAMES,
  /** Square brackets quote a name where they can be no array or subscript. */
  BRACKETED_NAMES_WHERE_CLEAR,
  /** One pair of quotes may hold a whole dotted path, and a project's name may hold dashes. */
  PROJECT_PATHS,
  HASH_IN_NAMES,
  NAMES_MAY_START_WITH_DIGIT,
  /** Any run of operator characters is an operator. */
  OPEN_OPERATORS,
  /** {@code &name} is a placeholder. */
  AMPERSAND_PLACEHOLDERS,
  /** {@code $name} is a placeholder of the shell or notebook that runs the script. */
  DOLLAR_PLACEHOLDERS,
  /** {@code @t} on its own is a table variable, and no placeholder. */
  TABLE_VARIABLES,
  /** {@code t@link} names a remote table. */
  DATABASE_LINKS,
  /** An {@code @} inside a word opens a placeholder. */
  AT_SIGN_PLACEHOLDERS,
  /** {@code @stage/path}, with {@code $1} for the columns of its files. */
  STAGES,

  GO_BATCHES,
  SQLCMD_COMMANDS,
  SQLPLUS_COMMANDS,
  /** psql's {@code \set} gives {@code :name} a value. */
  PSQL_VARIABLES,
  /** A line that holds only a slash ends a statement. */
  SLASH_BATCHES,
  DELIMITER_COMMAND,
  DOT_COMMANDS,
  NOTEBOOK_CELLS,
  /** Statements need no terminator, a routine's body runs to the batch's end, IF has no THEN. */
  TRANSACT_SQL,

  /** {@code SELECT total = a + b} names an output. */
  EQUALS_ALIAS,
  /** {@code SELECT total: a + b} names an output. */
  PREFIX_ALIAS,
  /** {@code doc:a.b} steps into a document. */
  COLON_PATHS,
  /** {@code x -> y} as an argument is a lambda. Elsewhere the arrow steps into JSON. */
  ARROW_LAMBDAS,
  /** {@code x.f(y)} may be {@code f(x, y)}. */
  METHOD_CALLS,
  /** The arrow may be either, and a constant after it is a key. */
  ARROW_IS_BOTH,
  /** {@code t ASOF INNER JOIN u}, where ASOF is no alias. */
  ASOF_INNER_JOIN,
  /** {@code x NOT NULL}. */
  POSTFIX_NOT_NULL,
  /** {@code CONVERT(value, type)}. */
  CONVERT_TAKES_TYPE_LAST,
  /** {@code CONVERT(type, value)}. */
  CONVERT_TAKES_TYPE_FIRST,
  /** {@code DATEADD(day, ...)}, with the date part as a bare word. */
  DATE_PART_FIRST,
  /** {@code DATE_TRUNC(d, DAY)}, with the date part as a bare word. */
  DATE_PART_LAST,
  /** {@code s.NEXTVAL} reads a sequence. */
  SEQUENCE_COLUMNS,
  /** A join may have no condition. */
  OPTIONAL_JOIN_CONDITION,
  /** {@code SELECT TOP n}. */
  TOP,
  /** A list in brackets after a table holds hints. */
  BARE_TABLE_HINTS,
  /** {@code csv.`path`} reads files. */
  FORMAT_PATHS,
  /** INTERSECT binds no tighter than UNION. */
  SET_OPERATORS_RANK_ALIKE,
  /** A comma in FROM binds as tightly as JOIN. */
  COMMA_RANKS_WITH_JOIN,

  /** SELECT INTO a bare name always fills a variable. */
  INTO_VARIABLES,
  /** In a body, SELECT INTO a bare name fills a variable, and {@code v = x} assigns. */
  PL_PGSQL,
  /** A GLOBAL TEMPORARY table's definition outlives the session. */
  GLOBAL_TEMPORARY_TABLES,
  /** USE with one name chooses a schema. Elsewhere it chooses a database. */
  USE_NAMES_SCHEMA,
  /** Declarations stand between DECLARE and BEGIN. Elsewhere each is a statement. */
  DECLARE_SECTIONS,
  /** Declarations follow IS or AS with no DECLARE, and RETURN stands for RETURNS and RETURNING. */
  PL_SQL,
  /** A procedure's name on its own calls it. */
  BARE_CALLS,
  /** {@code SET name = value} assigns to a variable, outside a body too. */
  SET_ASSIGNS,
  /** A routine with no LANGUAGE is written in SQL, and its quoted body may be one expression. */
  EXPRESSION_BODIES,
  /** EXEC runs a macro. */
  MACROS,
  /** A routine's body may be any one statement, with no AS before it. */
  BODY_WITHOUT_AS,
  /** The string after a function's AS names a Java class. */
  FUNCTIONS_NAME_CLASSES,
  /** EXPLAIN ANALYZE runs its statement, and what that changes stays changed. */
  EXPLAIN_ANALYZE_WRITES,
  /** {@code t$20240101} is one partition of a table. */
  PARTITION_DECORATORS,
  /** {@code RAISE(ABORT, 'why')} is an expression. */
  RAISE_FUNCTION,
  /** END on its own commits. */
  END_COMMITS,

  OUTPUT_CLAUSE,
  /** An INSERT's PARTITION clause names partitions. Elsewhere it names columns. */
  PARTITIONS_HAVE_NAMES,
  /** {@code ADD a INT, b INT} adds two columns. */
  ALTER_VERB_CARRIES_OVER,
  /** An INSERT with no column list passes over computed columns. */
  INSERT_PASSES_COMPUTED,
  /** An INSERT with no column list passes over IDENTITY columns. */
  INSERT_PASSES_IDENTITY,

  /** Where vendors differ, the words around a construct tell whose form it is. */
  MIXED_STYLES,

  /** {@code TRUNC(d, MONTH)}. */
  TRUNC_TAKES_DATE_PART,
  /** {@code AT i} numbers the elements of an unnested array. */
  AT_INDEX,
  /** {@code TABLE('name')}. */
  TABLE_LITERALS,
  /** STREAM and WATERMARK in FROM. */
  STREAMING_READS,
  SUBSCRIPTS_IN_FROM,
  /** {@code FROM t *}. */
  DESCENDANTS_STAR,
  /** {@code END(...)} after a table. */
  TIME_TRAVEL_END,
  /**
   * {@code USING (a, b)}, {@code BEGIN NAME t}, a bare END for CASE, and {@code v := x} anywhere.
   */
  SHORT_SCRIPTING,
  TYPED_LAMBDAS,
  /** EQ, NE and so on; the operators of periods; {@code IN 1, 2} with no brackets. */
  WORD_OPERATORS,
  /** {@code UPDATE ... ELSE INSERT}. */
  ATOMIC_UPSERTS,
  /** SEL for SELECT, REPLACE for CREATE OR REPLACE, and INSERT with no VALUES. */
  SHORT_KEYWORDS,
  /** LOCKING and VALIDTIME before a statement, and NORMALIZE after SELECT. */
  REQUEST_MODIFIERS,
  PIVOT_STATEMENTS,
  CREATE_SCHEMA_USES_IT,
  GLOBAL_TEMPORARY_VIEWS,
  /** A macro has untyped parameters, and may give a table. */
  FUNCTION_MACROS,
  /** ALL ROWS PER MATCH gives its input's columns first. */
  ALL_ROWS_KEEP_ORDER,
  TABLE_PARAMETERS,
  /** HANDLER does not tell a routine's language. */
  HANDLER_NAMES_FUNCTION,
  /** BEGIN ATOMIC holds plain SQL. */
  BEGIN_ATOMIC_IS_PLAIN,
  /** DELETE lists the tables that it reads after the one that it changes. */
  DELETE_LISTS_SOURCES,
  /** {@code ->>} hands rows to the next statement. */
  STATEMENT_CHAINS,
  BRACKETED_TRIGGER_BODIES,
  /** {@code SET VAR v}, and {@code session.v}. */
  SESSION_VARIABLES,
  NEW_CONSTRUCTORS,
  /** {@code COLUMNS(...)}, and {@code #2} for the second column. */
  COLUMN_EXPRESSIONS,
  /** {@code x (DATE, FORMAT '...')}, and other attributes after a value. */
  BRACKETED_CONVERSIONS,
  /** {@code USING format} defines a table or view, with its partitions last. */
  DATA_SOURCE_TABLES,
  TABLES_WITHOUT_COLUMNS,
  /** A table's query may follow its columns with no AS. */
  QUERY_AFTER_COLUMNS,
  /** {@code CREATE TABLE t, NO FALLBACK (...)}. */
  OPTIONS_BEFORE_COLUMNS,
  CREATE_TABLE_COPY,
  /** {@code CREATE TABLE t AS s WITH DATA}. */
  CREATE_AS_TABLE_WITH_DATA,
  FACTORIALS,
  /** A colon in a subscript steps into a document, and is no slice. */
  PATHS_IN_SUBSCRIPTS,
  BARE_MERGE_INSERT,
  VALUES_TAKE_ALIAS,
  VALUES_MIX_BRACKETS,
  /** {@code x.f()} may be {@code f(x)}. */
  CHAINED_CALLS,
  RENAME_WITHOUT_TO,
  /** EXCHANGE PARTITION moves rows one way instead of swapping. */
  EXCHANGE_MOVES_ROWS,
  /** USING in ALTER COLUMN belongs to a mask, and converts nothing. */
  USING_NAMES_POLICY,
  /** {@code model!method}. */
  INSTANCE_METHODS,
  /** MAP and REDUCE run a script, and a quoted name may be a pattern of columns. */
  MAP_REDUCE,
  INDEXES_AMONG_COLUMNS,
  NO_INDEXES_AMONG_COLUMNS,
  EMPTY_SELECT_LIST,
  EXCLUDE_AFTER_LIST,
  /** {@code a--1} is a subtraction. */
  DASHES_NEED_BLANK,
  /** {@code 1L} is a name. */
  NO_NUMBER_SUFFIXES,
  /** {@code |/} and {@code ||/}. */
  ROOT_OPERATORS,
  /** {@code !define}. */
  DEFINE_COMMAND,
  /** {@code SET hivevar:v=} fills placeholders. */
  SET_SUBSTITUTES,
  /** The client's IF needs no dot. */
  UNDOTTED_IF,
  /** {@code catalog.system.query(...)} runs a text elsewhere. */
  PASS_THROUGH_QUERIES,
  PARTITION_COLUMNS_LAST,
  END_CASE_IN_EXPRESSIONS,
  NAMES_START_WITH_LETTER,
  /** {@code WITH a + b AS c} and {@code f(a AS c)} name a value for the whole query. */
  GLOBAL_ALIASES,
  ARRAY_JOIN,
  /** {@code GLOBAL ANY LEFT JOIN}, {@code GLOBAL IN}, and USING with no brackets. */
  JOIN_STRICTNESS,
  ON_CLUSTER,
  /**
   * ENGINE may name a table's source, {@code AS t} takes a layout, and a view may write TO a table.
   */
  TABLE_ENGINES,
  /** CREATE DICTIONARY, and the functions that look a key up in one. */
  DICTIONARIES,
  /** {@code remote(host, db.t)}, {@code s3(url)}, {@code v(p = 1)}, and {@code x IN t}. */
  FUNCTIONS_NAME_TABLES,
  /** MATERIALIZED, ALIAS and EPHEMERAL columns, and projections beside them. */
  COLUMN_KINDS,
  /** A column's DEFAULT or SET USING may be made from other columns. */
  DEFAULTS_READ_COLUMNS,
  /** {@code ALTER TABLE t UPDATE}, DELETE and MODIFY QUERY. */
  MUTATIONS,
  /** {@code ATTACH PARTITION p FROM t}, where the table comes last. */
  PARTITIONS_MOVE_BY_NAME,
  /** FINAL, SETTINGS, FORMAT, LIMIT BY, WITH FILL and WITH TOTALS. */
  QUERY_SETTINGS,
  /** {@code quantile(0.9)(x)}, and {@code x, y -> z} with no brackets. */
  PARAMETRIC_CALLS,
  TERNARY_OPERATOR,
  /** {@code t.1}. */
  TUPLE_POSITIONS,
  /** {@code COLUMNS('pattern')}, {@code * APPLY f}, and EXCEPT with no brackets. */
  COLUMN_MATCHERS,
  /** <code>{name:Type}</code>. */
  TYPED_PLACEHOLDERS,
  /** {@code CREATE FUNCTION f AS (x) -> y}. */
  LAMBDA_FUNCTIONS,
  /** {@code d + n DAYS}, with any amount. */
  LABELED_DURATIONS,
  /** {@code CURRENT SERVER} and its kin, and CONCAT as an operator. */
  SPECIAL_REGISTERS,
  /** {@code FROM FINAL TABLE (INSERT ...)}. */
  DATA_CHANGE_TABLES,
  /** {@code WITH RS} and {@code OPTIMIZE FOR n ROWS}. */
  ISOLATION_CLAUSES,
  /** {@code --#SET TERMINATOR}, and an {@code @} that ends a line. */
  TERMINATOR_DIRECTIVE,
  /** {@code LOAD FROM f OF DEL}, with IMPORT and EXPORT alike. */
  UTILITY_TRANSFERS,
  ALTERATIONS_WITHOUT_COMMAS,
  /** CREATE ALIAS and NICKNAME define synonyms. */
  TABLE_ALIASES,
  /** The clauses TIMESERIES and MATCH, INTERPOLATE, LIMIT OVER and AT EPOCH. */
  TIME_SERIES,
  /** {@code f(x USING PARAMETERS a = 1, b = 2)}. */
  USING_PARAMETERS,
  /** {@code ARRAY[INT]}. */
  BRACKETED_ELEMENT_TYPES,
  /** {@code SELECT SWAP_PARTITIONS_BETWEEN_TABLES(...)} and its kin move rows. */
  PARTITION_FUNCTIONS,
  /** PERFORM takes any statement, {@code <-} assigns, and a FOR says what it runs over. */
  PERFORM_RUNS_STATEMENTS,
  /** {@code EXPORT TO PARQUET}, and COPY with FILLER, LOCAL or another database. */
  EXPORT_TO_FORMAT,
  STATEMENT_SETS,
  /** {@code FLOOR(t TO HOUR)}, and {@code MAP[k, v]}. */
  FLOOR_TO_UNIT,
  /** The body of a FOR may name the columns of its row with no qualifier. */
  LOOP_COLUMNS_ARE_BARE;

  @SuppressWarnings("EnumOrdinal") // Traits are asked for at each token and name.
  public boolean in(Dialect dialect) {
    return dialect.profile().syntax().get(ordinal());
  }
}
