package dev.lineage.frontend.syntax;

import dev.lineage.base.Limits;
import dev.lineage.base.Problem;
import dev.lineage.base.ProblemCode;
import dev.lineage.base.SourceText;
import dev.lineage.base.Span;
import dev.lineage.base.SqlText;
import java.io.IOException;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.treesitter.TSLanguage;
import org.treesitter.TSNode;
import org.treesitter.TSParser;
import org.treesitter.TSSymbolType;
import org.treesitter.TSTree;
import org.treesitter.TSTreeCursor;

/** A language's parser. Threads may share it, and its native library is loaded on first use. */
public final class Grammar {
  private record Kind(String type, boolean named) {}

  /** The kinds of node and the names of fields, by their numbers, the latter from 1. */
  private record Loaded(TSLanguage language, List<Kind> kinds, List<String> fields) {}

  private static final class TooDeep extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  private final String name;
  private final Supplier<TSLanguage> loader;
  private final UnaryOperator<String> standIn;
  private @Nullable Loaded loaded;

  /**
   * A grammar such as {@code new Grammar("Python", TreeSitterPython::new)}.
   *
   * @param name what messages call the language
   */
  public Grammar(String name, Supplier<TSLanguage> loader) {
    this(name, loader, UnaryOperator.identity());
  }

  /**
   * A grammar that is shown other text than the code's.
   *
   * @param standIn gives text of the same length. Nodes take theirs from the original
   */
  public Grammar(String name, Supplier<TSLanguage> loader, UnaryOperator<String> standIn) {
    this.standIn = standIn;
    this.name = name;
    this.loader = loader;
  }

  /** Parses a file, or code mapped from a part of one. It never throws. */
  public SyntaxTree parse(SqlText code) {
    Loaded grammar;
    TSParser parser;
    try {
      grammar = load();
      parser = new TSParser();
    } catch (IOException | LinkageError e) {
      return refused(
          code,
          ProblemCode.UNREADABLE_FILE,
          "The parser of %s cannot be loaded (%s). It needs a temporary folder that can be written and run from: name one with -Djava.io.tmpdir."
              .formatted(name, e.getClass().getSimpleName()));
    }
    parser.setLanguage(grammar.language());
    parser.setTimeoutMicros(TimeUnit.SECONDS.toMicros(Limits.PARSE_SECONDS));
    TSTree tree = parser.parseString(null, oneByteEach(standIn.apply(code.sql())));
    if (tree == null) {
      return refused(
          code,
          ProblemCode.LIMIT_EXCEEDED,
          "This %s takes more than %d seconds to parse. Split it, or leave it out with `exclude`."
              .formatted(name, Limits.PARSE_SECONDS));
    }
    try {
      TSNode root = tree.getRootNode();
      SyntaxNode copy = copy(new TSTreeCursor(root), grammar, code, 0);
      return new SyntaxTree(copy, root.hasError() ? malformed(root, code) : null);
    } catch (TooDeep e) {
      return refused(
          code,
          ProblemCode.LIMIT_EXCEEDED,
          "This %s is nested more than %d levels deep. Flatten it, or leave it out with `exclude`."
              .formatted(name, Limits.NESTING));
    } finally {
      Reference.reachabilityFence(tree);
    }
  }

  private synchronized Loaded load() throws IOException {
    if (loaded == null) {
      NativeLibraries.prepare();
      TSLanguage language = loader.get();
      List<Kind> kinds = new ArrayList<>();
      for (int symbol = 0; symbol < language.symbolCount(); symbol++) {
        boolean named = language.symbolType(symbol) == TSSymbolType.TSSymbolTypeRegular;
        kinds.add(new Kind(language.symbolName(symbol).intern(), named));
      }
      List<String> fields = new ArrayList<>();
      for (int field = 1; field <= language.fieldCount(); field++) {
        fields.add(language.fieldNameForId(field).intern());
      }
      loaded = new Loaded(language, kinds, fields);
    }
    return loaded;
  }

  /**
   * The text with a stand-in for each character beyond ASCII, so that tree-sitter's offsets in
   * bytes are offsets in the text. Nodes take their text from the original.
   */
  private static String oneByteEach(String text) {
    char[] chars = text.toCharArray();
    for (int i = 0; i < chars.length; i++) {
      if (chars[i] == 0 || chars[i] >= 0x80) {
        chars[i] = '_';
      } else if (chars[i] == '\r' && !text.startsWith("\n", i + 1)) {
        chars[i] = '\n';
      }
    }
    return new String(chars);
  }

  private static SyntaxNode copy(TSTreeCursor cursor, Loaded grammar, SqlText code, int depth) {
    if (depth > Limits.NESTING) {
      throw new TooDeep();
    }
    TSNode node = cursor.currentNode();
    int field = cursor.currentFieldId();
    List<SyntaxNode> tokens = List.of();
    if (cursor.gotoFirstChild()) {
      tokens = new ArrayList<>(4);
      do {
        SyntaxNode child = copy(cursor, grammar, code, depth + 1);
        if (!child.is("comment") && !child.is("line_continuation")) {
          tokens.add(child);
        }
      } while (cursor.gotoNextSibling());
      cursor.gotoParent();
    }
    int symbol = node.getSymbol();
    boolean error = symbol < 0 || symbol >= grammar.kinds().size();
    Kind kind = error ? new Kind("ERROR", true) : grammar.kinds().get(symbol);
    return new SyntaxNode(
        kind.type(),
        kind.named(),
        field == 0 ? null : grammar.fields().get(field - 1),
        code.span(node.getStartByte(), node.getEndByte()),
        List.copyOf(tokens));
  }

  private Problem malformed(TSNode root, SqlText code) {
    TSNode fault = root;
    for (int i = 0; i < fault.getChildCount(); i++) {
      if (fault.getChild(i).hasError()) {
        fault = fault.getChild(i);
        i = -1;
      }
    }
    int start =
        Math.min(fault.getStartByte(), Math.max(0, code.sql().stripTrailing().length() - 1));
    return new Problem(
        ProblemCode.SYNTAX_ERROR,
        "This is not valid %s. Correct it, or leave the file out with `exclude`.".formatted(name),
        lineOf(code.span(start, start)));
  }

  private static SyntaxTree refused(SqlText code, ProblemCode cause, String message) {
    return new SyntaxTree(
        new SyntaxNode("ERROR", true, null, code.whole(), List.of()),
        new Problem(cause, message, lineOf(code.span(0, 0))));
  }

  private static Span lineOf(Span place) {
    SourceText source = place.text().source();
    int line = source.line(place.sourceStart());
    return SqlText.of(source).span(source.lineStart(line), source.lineEnd(line));
  }
}
