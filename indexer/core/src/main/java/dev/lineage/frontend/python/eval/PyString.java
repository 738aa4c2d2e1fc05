package dev.lineage.frontend.python.eval;

import dev.lineage.frontend.strings.HostString;
import java.util.Collections;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A string, some of whose parts may be unknown. */
public final class PyString implements PyValue {
  private static final Pattern SECRET_NAME =
      Pattern.compile(
          "(?i)(?:passw(?:or)?d|(?:^|_)pass|pwd|secret|token|credentials?|(?:secret|access|api|private|account)_?key)(?:_id)?$");

  private final HostString value;
  private final @Nullable String constant;

  public PyString(HostString value) {
    this.value = value;
    constant = value.constant();
  }

  /** What a variable of such a name holds is treated as unknown, and so reaches no output. */
  public static boolean namesSecret(String name) {
    return SECRET_NAME.matcher(name).find();
  }

  public HostString value() {
    return value;
  }

  /** Whether every run has this very text. */
  boolean isCertain() {
    return constant != null && value.assumptions().isEmpty();
  }

  @Override
  public @Nullable Object constant() {
    return constant;
  }

  @Override
  public HostString text(PySite at) {
    return value;
  }

  @Override
  public @Nullable Boolean truth() {
    return value.text().chars().anyMatch(c -> c != HostString.UNKNOWN)
        ? Boolean.TRUE
        : value.length() == 0 ? Boolean.FALSE : null;
  }

  @Override
  public PyValue attribute(String name, PySite at) {
    return PyCallable.eachWay(call -> PyStringMethods.call(this, name, call));
  }

  @Override
  public PyValue item(PyValue key, PySite at) {
    if (constant != null && key.constant() instanceof Long index) {
      long position = index < 0 ? index + value.length() : index;
      if (position >= 0 && position < value.length()) {
        return new PyString(value.slice((int) position, (int) position + 1));
      }
    }
    PySlice.Range range = key instanceof PySlice slice ? slice.in(value.length()) : null;
    // An unknown part has no length, so a cut must not be counted across one.
    return range != null && (constant != null || cutsNoUnknown((PySlice) key, range))
        ? new PyString(value.slice(range.start(), range.end()))
        : Opaque.named("text");
  }

  private boolean cutsNoUnknown(PySlice slice, PySlice.Range range) {
    String cut = value.text().substring(0, range.start()) + value.text().substring(range.end());
    return slice.trimsEnds() && cut.indexOf(HostString.UNKNOWN) < 0;
  }

  @Override
  public @Nullable PyValue operate(String operator, PyValue other, boolean reflected, PySite at) {
    if (operator.equals("%") && !reflected) {
      return PyFormats.percent(value, other, at);
    }
    if (operator.equals("*") && other.constant() instanceof Long times) {
      at.session().budget().build(Math.min(times, Integer.MAX_VALUE) * (value.length() + 1L));
      return new PyString(HostString.concat(Collections.nCopies((int) Math.max(0, times), value)));
    }
    return null;
  }

  @Override
  public String toString() {
    return value.text();
  }
}
