package dev.lineage.workspace;

import dev.lineage.base.ProblemCode;
import dev.lineage.base.UsageException;
import dev.lineage.base.text.Escape;
import dev.lineage.sql.dialect.Dialect;
import java.io.IOException;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.ObjectUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A folder of SQL with its configuration. Paths are relative to it, with forward slashes. */
public final class Workspace {
  public static final String CONFIG_FILE = "lineage.yml";
  public static final List<String> CONFIG_FILES = List.of(CONFIG_FILE, "lineage.yaml");

  /** Where a pull lists what the database did not let it see, one thing a line. */
  public static final String WITHHELD_FILE = "lineage-withheld.txt";

  static final Set<String> SQL_EXTENSIONS =
      Set.of(
          "sql",
          "ddl",
          "dml",
          "hql",
          "hiveql",
          "pgsql",
          "psql",
          "plpgsql",
          "mysql",
          "tsql",
          "bqsql",
          "sparksql",
          "snowsql",
          "bteq",
          "btq",
          "prc",
          "fnc",
          "trg",
          "vw",
          "udf",
          "pks",
          "pkb",
          "pck",
          "pls",
          "plsql",
          "tps",
          "tpb");

  /** The zip archives whose text is that of one file in them, with that file's extension. */
  private static final Map<String, String> PACKED = Map.of("twbx", "twb", "tdsx", "tds");

  private static final Pattern VENDORED =
      Pattern.compile(
          "(?i)(?:^|/)(?:node_modules|bower_components|vendor|vendored|_vendor|third[_-]?party|(?:site|dist)-packages|venv|renv|packrat|dbt_packages|dbt_modules)/|\\.min\\.js$");

  private final Path root;
  private final Config config;
  private final Discovery.Listing listing;
  private final List<String> admitted;

  private Workspace(Path root, Config config, Discovery.Listing listing) {
    this.root = root;
    this.config = config;
    this.listing = listing;
    admitted =
        Stream.concat(listing.files().stream().filter(this::admits), listing.unreadable().stream())
            .sorted()
            .toList();
  }

  /** Reads the configuration and lists the files. A fault in either is a {@link UsageException}. */
  public static Workspace open(Path folder, Overrides overrides) {
    requireFolder(folder);
    return open(folder, ConfigReader.read(yaml(folder, overrides), overrides.dialect()));
  }

  /** The folder as it is with no {@code lineage.yml}, whatever that holds. */
  public static Workspace unconfigured(Path folder) {
    requireFolder(folder);
    return open(folder, ConfigReader.read(Yaml.absent(), null));
  }

  /** The same files under another configuration, which leaves none of them out. */
  public Workspace configured(String yaml) {
    return new Workspace(root, ConfigReader.read(Yaml.parse(CONFIG_FILE, yaml), null), listing);
  }

  /** A folder's own configuration, if it has one. */
  public static Optional<Path> configFile(Path folder) {
    return CONFIG_FILES.stream().map(folder::resolve).filter(Files::exists).findFirst();
  }

  private static void requireFolder(Path folder) {
    if (!Files.isDirectory(folder)) {
      String fault =
          Files.exists(folder)
              ? " is a file. Give the folder that holds the SQL."
              : ": there is no such folder";
      throw new UsageException(Escape.terminal(folder + fault));
    }
  }

  private static Workspace open(Path folder, Config config) {
    Path root = folder.toAbsolutePath().normalize();
    try {
      return new Workspace(root, config, Discovery.list(root, config));
    } catch (IOException e) {
      throw new UsageException(
          Escape.terminal(folder + " cannot be read: " + TextFile.reason(e)), e);
    }
  }

  private static Yaml yaml(Path folder, Overrides overrides) {
    Path file = overrides.config() == null ? configFile(folder).orElse(null) : overrides.config();
    return file == null
        ? Yaml.absent()
        : Yaml.parse(
            file.toString(),
            TextFile.require(file, file.toString(), StandardCharsets.UTF_8).text());
  }

  /** The absolute path of the folder. */
  public Path root() {
    return root;
  }

  /** The configured name, else the folder's. */
  public String name() {
    return Objects.requireNonNullElse(
        config.name(), Objects.toString(root.getFileName(), "workspace"));
  }

  /** This workspace under another name, so that its keys agree with those of another version. */
  public Workspace named(String name) {
    return new Workspace(root, config.named(name), listing);
  }

  public Config config() {
    return config;
  }

  /**
   * Every file that is not hidden or in an excluded folder, whatever {@code include} says, in
   * order.
   */
  public List<String> allFiles() {
    return listing.files();
  }

  /**
   * The files that {@code include} and {@code exclude} let in, and the unlistable folders, in
   * order.
   */
  public List<String> admittedFiles() {
    return admitted;
  }

  /** A log holds values, so nothing else may read it as a script or a table. */
  private boolean admits(String path) {
    return config.admits(path) && !Glob.anyMatches(config.logs(), path);
  }

  /** The files that a pattern of {@code logs} matches, in the folder or outside it, in order. */
  public List<String> logs(Glob pattern) {
    return Stream.concat(
            listing.files().stream().filter(pattern::matches), Discovery.outside(root, pattern))
        .filter(path -> !config.excludes(path) && !CONFIG_FILES.contains(path))
        .sorted()
        .toList();
  }

  /** Streams a file of any size, unpacking it if its name ends in {@code .gz}. */
  public Reader stream(String path) throws IOException {
    return TextFile.stream(resolve(path), settings(path).encoding());
  }

  /** The SQL files among those, and the unlistable folders. */
  public List<String> sqlFiles() {
    return admittedFiles().stream().filter(path -> isSql(path) || isUnlistable(path)).toList();
  }

  /** Whether a file is other people's code that was copied or installed here. */
  public boolean isVendored(String path) {
    return VENDORED.matcher(path).find();
  }

  public boolean isUnlistable(String path) {
    return listing.unreadable().contains(path);
  }

  /** Whether a path ends as SQL does, or as {@code .sql.jinja} and {@code .sql.j2} do. */
  public static boolean isSqlOrTemplate(String path) {
    return isSql(path)
        || (List.of("jinja", "jinja2", "j2").contains(extension(path))
            && isSql(FilenameUtils.removeExtension(path)));
  }

  /** The CSV and TSV files that are not catalogs, in order. */
  public List<String> csvFiles() {
    Set<Path> catalogs = config.catalogs().stream().map(this::resolve).collect(Collectors.toSet());
    return listing.files().stream()
        .filter(path -> List.of("csv", "tsv").contains(extension(path)))
        .filter(path -> admits(path) && !catalogs.contains(resolve(path)))
        .toList();
  }

  /** The path of each {@code dbt_project.yml}, installed packages' too, in order. */
  public List<String> dbtProjects() {
    return listing.files().stream()
        .filter(
            path ->
                path.equals(Discovery.DBT_PROJECT) || path.endsWith("/" + Discovery.DBT_PROJECT))
        .toList();
  }

  /** The settings for what stands in no file, such as a catalog's names. */
  public Settings defaults() {
    return config.defaults().outsideFiles();
  }

  /** The settings for a file, after every rule that matches it. */
  public Settings settings(String path) {
    return settings(path, null);
  }

  /** The same for SQL whose host shows its dialect, which only a rule's dialect overrides. */
  public Settings settings(String path, @Nullable Dialect shown) {
    Settings settings = shown == null ? config.defaults() : config.defaults().withDialect(shown);
    for (Config.Rule rule : config.rules()) {
      if (rule.path().matches(path)) {
        settings = rule.change().apply(settings);
      }
    }
    return settings.forFile(path, name());
  }

  /**
   * The same for SQL that runs on a connection. What {@code connections} says wins over what the
   * file shows, and a database that the file shows wins over {@code defaultDatabase}.
   *
   * @param names what the connection may be called; the first that is configured counts
   */
  public Settings settings(String path, List<String> names, ShownConnection shown) {
    Config.Connection given =
        names.stream()
            .map(name -> config.connections().get(name.toLowerCase(Locale.ROOT)))
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(Config.Connection.UNSET);
    Settings file = settings(path, shown.dialect());
    Settings settings =
        file.inStore(Objects.requireNonNullElse(given.store(), file.store()))
            .withDialect(Objects.requireNonNullElse(given.dialect(), file.dialect()));
    String database = ObjectUtils.firstNonNull(given.database(), shown.database());
    // As after USE, a bare name is then in the database's own default schema.
    String usual =
        database == null
            ? null
            : StringUtils.trimToNull(settings.dialect().profile().defaultSchema());
    return settings.withDefaults(
        ObjectUtils.firstNonNull(database, settings.defaultDatabase()),
        ObjectUtils.firstNonNull(given.schema(), settings.defaultSchema(), usual));
  }

  /** Reads and decodes a file. It never throws: what goes wrong is among the result's problems. */
  public TextFile read(String path) {
    if (isUnlistable(path)) {
      return TextFile.failed(
          path,
          ProblemCode.UNREADABLE_FILE,
          "This folder cannot be listed. Check its permissions, or leave it out with `exclude`.");
    }
    String packed = PACKED.get(extension(path));
    return packed == null
        ? TextFile.read(root.resolve(path), path, settings(path).encoding())
        : TextFile.readPacked(root.resolve(path), path, packed, settings(path).encoding());
  }

  /** The first characters of a file, which may show its kind; none if it cannot be read. */
  public String opening(String path) {
    return TextFile.opening(root.resolve(path), settings(path).encoding());
  }

  /** The first rows of a CSV file, or a {@link UsageException} that says why there are none. */
  public CsvFile csv(String path, int mostRows) {
    return CsvFile.read(resolve(path), path, settings(path).encoding(), mostRows);
  }

  /** Reads the configured catalogs, in their order. */
  public List<CatalogTable> catalogs() {
    return config.catalogs().stream()
        .flatMap(path -> CatalogReader.tables(csv(path, Integer.MAX_VALUE)).stream())
        .toList();
  }

  private Path resolve(String path) {
    return root.resolve(path.replace('\\', '/')).normalize();
  }

  /** Whether a path is that of SQL, a template or configuration, as no export or report is. */
  public static boolean isSource(String path) {
    return isSql(path) || List.of("jinja", "jinja2", "j2", "yml", "yaml").contains(extension(path));
  }

  private static boolean isSql(String path) {
    return SQL_EXTENSIONS.contains(extension(path));
  }

  /** In lower case, without the dot. */
  public static String extension(String path) {
    int dot = path.lastIndexOf('.');
    return dot <= path.lastIndexOf('/') ? "" : path.substring(dot + 1).toLowerCase(Locale.ROOT);
  }
}
