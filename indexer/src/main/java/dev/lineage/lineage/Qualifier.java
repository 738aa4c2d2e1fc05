package dev.lineage.lineage;

import dev.lineage.catalog.Asset;
import dev.lineage.dialect.Dialect;
import dev.lineage.ir.Expr;
import dev.lineage.ir.Identifier;
import dev.lineage.ir.Query;
import dev.lineage.ir.Source;
import dev.lineage.resolve.Binding;
import dev.lineage.resolve.Field;
import dev.lineage.resolve.Frame;
import dev.lineage.resolve.Observer;
import dev.lineage.source.Span;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Rewrites a query's own text as its names are bound, so that nothing else in it changes. */
final class Qualifier implements Observer {
  private static final Pattern PLAIN = Pattern.compile("[\\p{L}_#@][\\p{L}\\p{N}_$#]*");

  /** Text that takes the place of a stretch, which may be empty. */
  private record Edit(int start, int end, int rank) {}

  private final Span query;
  private final Dialect dialect;
  private final Map<Edit, String> edits =
      new TreeMap<>(Comparator.comparingInt(Edit::start).thenComparingInt(Edit::rank));
  private final Map<Span, String> invented = new HashMap<>();
  private final Map<Span, String> expansions = new HashMap<>();

  Qualifier(Span query, Dialect dialect) {
    this.query = query;
    this.dialect = dialect;
  }

  @Override
  public void table(Source.Table table, Asset asset) {
    Span span = table.name().span();
    List<String> parts = asset.nameParts();
    List<Identifier> written = table.name().parts();
    if (parts.size() > written.size() && table.name().link() == null) {
      String missing =
          parts.subList(0, parts.size() - written.size()).stream()
              .map(this::quoted)
              .collect(Collectors.joining(".", "", "."));
      edit(span, span.start(), span.start(), 1, missing);
    }
  }

  @Override
  public void anonymous(Binding binding) {
    String name = invented.computeIfAbsent(binding.span(), unused -> "_q" + (invented.size() + 1));
    edit(binding.span(), binding.span().end(), binding.span().end(), 0, " " + name);
  }

  @Override
  public void column(Identifier name, Binding binding) {
    String relation = nameOf(binding);
    if (relation != null && (binding.whole() == null || !name.lower().equals(binding.id()))) {
      edit(name.span(), name.span().start(), name.span().start(), 1, relation + ".");
    }
  }

  private @Nullable String nameOf(Binding binding) {
    return binding.id() == null ? invented.get(binding.span()) : quoted(binding.id());
  }

  @Override
  public void star(Expr.Star star, List<Frame.Hit> fields, boolean complete) {
    Set<String> items = new LinkedHashSet<>();
    for (Frame.Hit hit : fields) {
      String name = hit.field().name();
      String relation = hit.binding() == null ? null : nameOf(hit.binding());
      String original =
          star.rename().stream()
              .filter(rename -> rename.to().text().equals(name))
              .map(rename -> rename.from().text())
              .findFirst()
              .orElse(name);
      String value =
          star.replace().stream()
              .filter(item -> item.aliases().get(0).text().equals(original))
              .map(item -> apply(item.value().span()))
              .findFirst()
              .orElse((relation == null ? "" : relation + ".") + quoted(original));
      // A column with no name, or with another's, can be had only through the star.
      if (name.isEmpty()
          || (hit.binding() != null && relation == null)
          || !items.add(value + " AS " + quoted(name))) {
        return;
      }
    }
    if (complete && !items.isEmpty()) {
      expansions.put(star.span(), String.join(", ", items));
    }
  }

  @Override
  public void selected(Expr.Star star) {
    String expansion = expansions.get(star.span());
    if (expansion != null) {
      edit(star.span(), star.span().start(), star.span().end(), 1, expansion);
    }
  }

  @Override
  public void output(Query.Item item, Field field, int position) {
    Span span = item.value().span();
    String name =
        item.value() instanceof Expr.Column column && column.name().size() == 1
            ? column.span().sql()
            : quoted(field.name().isEmpty() ? "_col" + position : field.name());
    edit(span, span.end(), span.end(), 0, " AS " + name);
  }

  private void edit(Span about, int start, int end, int rank, String text) {
    if (about.text().equals(query.text())) {
      edits.put(new Edit(start, end, rank), text);
    }
  }

  private String quoted(String name) {
    if (PLAIN.matcher(name).matches()) {
      return name;
    }
    return switch (dialect) {
      case BIGQUERY, MYSQL, SPARK, DATABRICKS, HIVE -> '`' + name.replace("`", "``") + '`';
      default -> '"' + name.replace("\"", "\"\"") + '"';
    };
  }

  String qualified() {
    return apply(query);
  }

  private String apply(Span span) {
    String sql = span.text().sql();
    StringBuilder text = new StringBuilder();
    int position = span.start();
    for (Map.Entry<Edit, String> entry : edits.entrySet()) {
      Edit edit = entry.getKey();
      if (edit.start() >= position && edit.end() <= span.end()) {
        text.append(sql, position, edit.start()).append(entry.getValue());
        position = edit.end();
      }
    }
    return text.append(sql, position, span.end()).toString();
  }
}
