package dev.lineage.cli;

import dev.lineage.base.BuildVersion;
import dev.lineage.base.Secrets;
import dev.lineage.base.UsageException;
import dev.lineage.engine.WarmUp;
import dev.lineage.neo4j.store.DatabaseException;
import dev.lineage.pull.PullException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.Supplier;
import org.apache.commons.lang3.exception.ExceptionUtils;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IExecutionExceptionHandler;
import picocli.CommandLine.IParameterExceptionHandler;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;

/** The entry point, and the one place that turns failures into exit codes. */
@Command(
    name = "lineage",
    description = "Keeps the table and column lineage of a SQL workspace in Neo4j.",
    mixinStandardHelpOptions = true,
    versionProvider = Main.Version.class,
    exitCodeOnExecutionException = Main.INTERNAL_FAULT,
    scope = ScopeType.INHERIT)
public final class Main {
  static final int GATE_FAILED = 1;
  static final int WRONG_USAGE = 2;
  static final int DATABASE_FAILED = 3;
  static final int INTERNAL_FAULT = 70;

  private static final List<Class<?>> COMMANDS =
      List.of(
          AnalyzeCommand.class,
          IndexCommand.class,
          ImpactCommand.class,
          TraceCommand.class,
          QueryCommand.class,
          ServeCommand.class,
          ExploreCommand.class,
          DescribeCommand.class,
          DiffCommand.class,
          ReportCommand.class,
          ExportCommand.class,
          ShowCommand.class,
          InitCommand.class,
          PullCommand.class,
          ForgetCommand.class);

  @Option(names = "--verbose", scope = ScopeType.INHERIT, description = "Show stack traces.")
  private boolean verbose;

  /** What to do about a lack of memory, where there is a process of our own to end. */
  private Runnable outOfMemory = () -> {};

  public static void main(String[] arguments) {
    if (arguments.length > 0 && arguments[0].equals("analyze")) {
      WarmUp.start();
    }
    // Picocli would open every jar in search of Groovy.
    System.setProperty("picocli.disable.closures", "true");
    Main main = new Main();
    main.outOfMemory = MemoryWatch.start()::giveUp;
    StandardOutput out = new StandardOutput();
    PrintWriter err =
        new PrintWriter(new FileOutputStream(FileDescriptor.err), true, StandardCharsets.UTF_8);
    // Left to Java, an error on another thread leaves the command waiting for that thread.
    Thread.setDefaultUncaughtExceptionHandler(
        (thread, failure) -> {
          try {
            main.report(failure, err);
          } finally {
            if (failure instanceof Error) {
              Runtime.getRuntime().halt(INTERNAL_FAULT);
            }
          }
        });
    System.exit(main.execute(out.writer(), out::failure, err, arguments));
  }

  /** Runs a command and returns its exit code. */
  public static int run(PrintWriter out, PrintWriter err, String... arguments) {
    return new Main().execute(out, () -> "a write failed", err, arguments);
  }

  private int execute(
      PrintWriter out, Supplier<String> writeFailure, PrintWriter err, String... arguments) {
    int code;
    try {
      CommandLine line = commandLine(arguments).setOut(out).setErr(err);
      line.setExpandAtFiles(false).setCaseInsensitiveEnumValuesAllowed(true);
      Failures failures = new Failures(line.getParameterExceptionHandler(), err);
      line.setExecutionExceptionHandler(failures).setParameterExceptionHandler(failures);
      code = line.execute(arguments);
    } catch (RuntimeException | Error failure) {
      code = report(failure, err);
    }
    if (out.checkError()) {
      err.println("lineage: standard output is incomplete: " + writeFailure.get());
      code = code > GATE_FAILED ? code : INTERNAL_FAULT;
    }
    err.flush();
    return code;
  }

  /** No lambda here may name CommandLine: Java would leave that out of the class archive. */
  private final class Failures implements IExecutionExceptionHandler, IParameterExceptionHandler {
    private final IParameterExceptionHandler usage;
    private final PrintWriter err;

    Failures(IParameterExceptionHandler usage, PrintWriter err) {
      this.usage = usage;
      this.err = err;
    }

    @Override
    public int handleExecutionException(
        Exception failure, CommandLine command, ParseResult parsed) {
      return report(failure, err);
    }

    @Override
    public int handleParseException(ParameterException mistake, String[] given) throws Exception {
      return usage.handleParseException(withoutSecrets(mistake), given);
    }
  }

  /** A complaint about an argument quotes it, and it may be a URL with a password. */
  private static ParameterException withoutSecrets(ParameterException mistake) {
    String message = String.valueOf(mistake.getMessage());
    String shown = Secrets.redact(message);
    return shown.equals(message)
        ? mistake
        : new ParameterException(mistake.getCommandLine(), shown);
  }

  /** Reading a command's options is slow, so the others are left out once one is named. */
  CommandLine commandLine(String... arguments) {
    String first = arguments.length == 0 ? "" : arguments[0];
    List<Class<?>> named =
        COMMANDS.stream()
            .filter(type -> type.getAnnotation(Command.class).name().equals(first))
            .toList();
    CommandLine line = new CommandLine(this);
    for (Class<?> command : named.isEmpty() ? COMMANDS : named) {
      line.addSubcommand(command);
    }
    return line;
  }

  private int report(Throwable failure, PrintWriter err) {
    int code =
        failure instanceof UsageException
            ? WRONG_USAGE
            : failure instanceof DatabaseException || failure instanceof PullException
                ? DATABASE_FAILED
                : INTERNAL_FAULT;
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof OutOfMemoryError) {
        outOfMemory.run();
      }
    }
    String message =
        code == INTERNAL_FAULT
            ? Secrets.redact(failure.toString()) + " (--verbose shows where)"
            : failure.getMessage();
    err.println("lineage: " + message);
    if (verbose) {
      err.print(Secrets.redact(ExceptionUtils.getStackTrace(failure)));
    }
    return code;
  }

  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"lineage " + BuildVersion.version()};
    }
  }
}
