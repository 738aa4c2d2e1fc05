package dev.lineage.frontend.python.eval;

import java.util.HashMap;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * A value that the evaluator cannot see into: something from outside the workspace, or known only
 * at run time. It remembers how it was reached, which is how libraries recognise their own.
 */
public final class Opaque implements PyValue {
  private static final int LONGEST_PATH = 400;

  private final String path;
  private final String label;
  private final @Nullable Opaque owner;
  private final @Nullable PyCall madeBy;

  /** Kept so that one attribute is one value, and two tests of it go the same way. */
  private final Map<String, PyValue> members = new HashMap<>(0);

  private Opaque(String path, String label, @Nullable Opaque owner, @Nullable PyCall madeBy) {
    this.path = StringUtils.abbreviateMiddle(path, "~", LONGEST_PATH);
    this.label = StringUtils.right(label, LONGEST_PATH);
    this.owner = owner;
    this.madeBy = madeBy;
  }

  /** Something known only at run time, by what messages call it. */
  public static Opaque named(String label) {
    return new Opaque("?" + label, label, null, null);
  }

  /** A module from outside, or a name that nothing defines, such as a built-in. */
  public static Opaque external(String path) {
    return new Opaque(path, StringUtils.defaultIfEmpty(lastName(path), path), null, null);
  }

  /**
   * How it was reached, whatever was imported as what: {@code psycopg2.connect().cursor}. It starts
   * with {@code ?} if that was from a value of unknown origin: {@code ?conn.cursor}.
   */
  public String path() {
    return path;
  }

  /** The last name in its path; for the result of a call, with {@code ()}. */
  public String name() {
    return lastName(path);
  }

  public String label() {
    return label;
  }

  /** What it is an attribute, an item or the result of. */
  public @Nullable Opaque owner() {
    return owner;
  }

  /** The call that it is the result of. */
  public @Nullable PyCall madeBy() {
    return madeBy;
  }

  /** An attribute that the code has set, or else the argument of that name that made it. */
  public @Nullable PyValue given(String name, PySite at) {
    PyValue set = at.session().branches().seen(members.get(name));
    boolean made = set instanceof Opaque member && member.owner == this;
    return set != null && !made ? set : madeBy == null ? null : madeBy.named().get(name);
  }

  /** What a loop over it yields. */
  Opaque element() {
    return new Opaque("?" + label, label, this, null);
  }

  public boolean isElement() {
    return owner != null && madeBy == null && path.equals("?" + owner.label);
  }

  /** The same thing under the name of the variable that holds it. */
  Opaque heldBy(String variable) {
    if (members.isEmpty() && !label.equals(variable) && (madeBy != null || path.startsWith("?"))) {
      return new Opaque(path, variable, owner, madeBy);
    }
    return this;
  }

  @Override
  public PyValue attribute(String name, PySite at) {
    PyValue known = at.session().branches().seen(members.get(name));
    if (known == null) {
      known = new Opaque(path + "." + name, label + "." + name, this, null);
      members.putIfAbsent(name, known);
    }
    return known;
  }

  @Override
  public void setAttribute(String name, PyValue value, PySite at) {
    members.put(name, at.session().branches().assigned(given(name, at), value));
  }

  @Override
  public PyValue call(PyCall call) {
    for (PyLibrary library : call.session().libraries()) {
      PyValue model = library.model(this, call);
      if (model != null) {
        return model.call(call);
      }
    }
    call.unfollowed(label);
    return result(call);
  }

  /** What calling it gives, where nothing more is known. */
  public Opaque result(PyCall call) {
    return new Opaque(path + "()", label, this, call);
  }

  @Override
  public PyValue item(PyValue key, PySite at) {
    Object constant = key.constant();
    if (constant == null) {
      return new Opaque(path + "[]", label, this, null);
    }
    if (path.equals("os.environ") && constant instanceof String name) {
      return at.setting(name, null);
    }
    String name = constant.toString();
    PyValue known = at.session().branches().seen(members.get("[" + name));
    if (known == null) {
      known = new Opaque(path + "[]", label + "." + name, this, null);
      members.putIfAbsent("[" + name, known);
    }
    return known;
  }

  @Override
  public void setItem(PyValue key, PyValue value, PySite at) {
    at.session().strays().escaped(value);
  }

  @Override
  public @Nullable Boolean truth() {
    return null;
  }

  private static String lastName(String path) {
    return path.substring(Math.max(path.lastIndexOf('.'), path.lastIndexOf('?')) + 1);
  }

  @Override
  public String toString() {
    return path;
  }
}
