package dev.lineage.frontend.python.library;

import dev.lineage.frontend.python.eval.Opaque;
import dev.lineage.frontend.python.eval.PyCall;
import dev.lineage.frontend.python.eval.PyCallable;
import dev.lineage.frontend.python.eval.PyChoice;
import dev.lineage.frontend.python.eval.PyConstant;
import dev.lineage.frontend.python.eval.PyDict;
import dev.lineage.frontend.python.eval.PyLibrary;
import dev.lineage.frontend.python.eval.PyList;
import dev.lineage.frontend.python.eval.PyScope;
import dev.lineage.frontend.python.eval.PySite;
import dev.lineage.frontend.python.eval.PyString;
import dev.lineage.frontend.python.eval.PyValue;
import dev.lineage.frontend.strings.HostString;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** What of Python's own library bears on SQL: text, paths, settings and messages. */
public final class StandardLibrary implements PyLibrary {
  private static final Pattern MESSAGE =
      Pattern.compile(
          "(?i)(?:^|[.?])(?:p?print|input|echo|secho|debug|info|warn|warning|error|exception|critical|log"
              + "|markdown|assert\\w*|\\w+Error|\\w*Exception)$|^(?:streamlit|re|sqlparse|sqlglot|sys\\.std\\w+)\\.\\w+$");

  private static final int MOST_COMBINATIONS = 2_000;

  private final SqlFiles files;
  private final Map<String, PyValue> arguments = new LinkedHashMap<>();

  public StandardLibrary(SqlFiles files) {
    this.files = files;
  }

  @Override
  public @Nullable PyValue model(Opaque callee, PyCall call) {
    if (MESSAGE.matcher(callee.path()).find()) {
      return (PyCallable)
          made -> {
            made.arguments().forEach(made.session().strays()::shown);
            return Opaque.named(callee.name());
          };
    }
    PyCallable paths = paths(callee.path());
    return paths != null ? PyCallable.eachWay(paths) : other(callee);
  }

  private @Nullable PyCallable other(Opaque callee) {
    if (callee.path().startsWith("argparse.")) {
      return switch (callee.name()) {
        case "add_argument" -> this::addArgument;
        case "parse_args" -> call -> parsed(call.at());
        case "parse_known_args" ->
            call -> new PyList(List.of(parsed(call.at()), Opaque.named("rest")));
        default -> null;
      };
    }
    return switch (callee.path()) {
      // Indentation means nothing in SQL, and kept, it leaves the evidence as it was written.
      case "textwrap.dedent",
          "textwrap.indent",
          "inspect.cleandoc",
          "copy.copy",
          "copy.deepcopy",
          "string.Template",
          "jinja2.Template",
          "contextlib.closing",
          "tqdm.tqdm",
          "tqdm.auto.tqdm",
          "asyncio.run",
          "os.fspath",
          "sqlparse.format" ->
          call -> copied(call.get(0), callee.path().startsWith("copy."), call.at());
      case "os.getenv", "os.environ.get", "decouple.config" ->
          call -> {
            String name = call.string(0, "key");
            return name == null
                ? Opaque.named("environment")
                : call.at().setting(name, call.find(1, "default"));
          };
      case "functools.partial" ->
          preset ->
              (PyCallable)
                  call ->
                      preset
                          .get(0)
                          .call(
                              call.after(
                                  preset.positional().stream().skip(1).toList(), preset.named()));
      case "collections.OrderedDict" ->
          call -> {
            PyDict dict = new PyDict();
            dict.attribute("update", call.at()).call(call);
            return dict;
          };
      case "types.SimpleNamespace" -> call -> record(call.named(), call.at());
      case "itertools.product" -> StandardLibrary::product;
      case "collections.namedtuple" -> StandardLibrary::namedTuple;
      default -> isJinja(callee.path(), ".from_string") ? call -> call.get(0) : null;
    };
  }

  private static PyValue copied(PyValue value, boolean copies, PySite at) {
    return copies && (value instanceof PyDict || value instanceof PyList)
        ? value.attribute("copy", at).call(PyCall.of(at))
        : value;
  }

  private @Nullable PyCallable paths(String function) {
    return switch (function) {
      case "open", "io.open", "codecs.open" -> call -> new FilePath(first(call), files);
      case "pathlib.Path", "pathlib.PurePath", "pathlib.PosixPath" ->
          call -> new FilePath(FilePath.joined(call.positional(), call.at()), files);
      case "os.path.join" -> call -> new PyString(FilePath.joined(call.positional(), call.at()));
      case "os.path.dirname" -> call -> new PyString(FilePath.parent(first(call), call.at()));
      case "os.path.basename" -> call -> new PyString(FilePath.name(first(call)));
      case "os.path.splitext" -> call -> new PyList(FilePath.split(first(call)));
      case "os.path.abspath", "os.path.realpath", "os.path.normpath", "os.path.expanduser" ->
          call -> new PyString(first(call));
      case "glob.glob", "glob.iglob" ->
          call -> FilePath.matching(first(call).text(), files, call.at(), call.at()::string);
      case "os.listdir" ->
          call ->
              FilePath.matching(
                  first(call).text() + "/*",
                  files,
                  call.at(),
                  path -> call.at().string(FilenameUtils.getName(path)));
      case "sqlparse.split" -> call -> new PyList(List.of(call.get(0)));
      default ->
          isJinja(function, ".get_template")
              ? call -> new FilePath(first(call), files).content(call.at())
              : null;
    };
  }

  private static boolean isJinja(String path, String method) {
    return path.startsWith("jinja2.") && path.endsWith(method);
  }

  private static HostString first(PyCall call) {
    return call.at().text(call.get(0, "file", "path"));
  }

  private PyValue addArgument(PyCall call) {
    String name = call.string(-1, "dest");
    for (PyValue flag : call.positional()) {
      if (name == null && flag.constant() instanceof String text && !text.matches("-[^-]")) {
        name = StringUtils.stripStart(text, "-").replace('-', '_');
      }
    }
    if (name != null) {
      arguments.put(name, call.at().setting(name, call.find(-1, "default")));
    }
    return PyConstant.NONE;
  }

  private PyValue parsed(PySite at) {
    return record(arguments, at);
  }

  private static PyValue product(PyCall call) {
    List<List<PyValue>> rows = List.of(List.of());
    for (PyValue factor : call.positional()) {
      List<PyValue> items = PyList.of(factor, call.at()).exactly(call.at());
      if (items == null
          || !call.named().isEmpty()
          || call.open()
          || (long) rows.size() * items.size() > MOST_COMBINATIONS) {
        return Opaque.named("items");
      }
      rows =
          rows.stream()
              .flatMap(
                  row ->
                      items.stream()
                          .map(item -> Stream.concat(row.stream(), Stream.of(item)).toList()))
              .toList();
    }
    return new PyList(rows.stream().<PyValue>map(PyList::new).toList());
  }

  private static PyValue namedTuple(PyCall definition) {
    List<String> names = new ArrayList<>();
    PySite at = definition.at();
    PyValue given = definition.get(1, "field_names");
    at.forEachItem(
        given instanceof PyString ? new PyList(List.of(given)) : given,
        name -> names.addAll(List.of(StringUtils.split(at.text(name).text(), ", "))));
    return (PyCallable)
        call ->
            new NamedTuple(
                names,
                new PyList(
                    IntStream.range(0, names.size())
                        .mapToObj(i -> PyScope.kept(names.get(i), call.get(i, names.get(i))))
                        .toList()));
  }

  private record NamedTuple(List<String> names, PyList values) implements PyValue {
    @Override
    public PyValue attribute(String name, PySite at) {
      return names.contains(name)
          ? values.item(PyConstant.of(names.indexOf(name)), at)
          : Opaque.named(name);
    }

    @Override
    public PyValue item(PyValue key, PySite at) {
      return values.item(key, at);
    }

    @Override
    public @Nullable List<PyChoice.Option> items(PySite at) {
      return values.items(at);
    }
  }

  private static PyValue record(Map<String, PyValue> fields, PySite at) {
    Opaque record = Opaque.named("args");
    fields.forEach((name, value) -> record.setAttribute(name, value, at));
    return record;
  }
}
