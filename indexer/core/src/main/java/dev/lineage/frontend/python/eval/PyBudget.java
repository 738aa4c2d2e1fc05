package dev.lineage.frontend.python.eval;

/** The stated limits on evaluating one file. They count work, so that every run stops alike. */
public final class PyBudget {
  /** Expressions and statements for one statement at the top of a file, or one function. */
  public static final int PART_STEPS = 200_000;

  /** The same for the whole file, with what it imports. */
  public static final int FILE_STEPS = 2_000_000;

  /** Calls inside one another. */
  public static final int CALL_DEPTH = 24;

  /** Forms of a string that are followed when independent branches multiply them. */
  public static final int MOST_FORMS = 16;

  /** Values of one variable. */
  public static final int MOST_OPTIONS = 64;

  /** Numbers of a range. A longer one is taken once, with an unknown number. */
  public static final int LONGEST_RANGE = 100;

  /** Items of a list. */
  public static final int MOST_ITEMS = 2_000;

  /** Characters of a string. */
  public static final int LONGEST_STRING = 4 << 20;

  /** Steps for a call into a module that has nothing to do with SQL. */
  static final int SIDE_STEPS = 5_000;

  private static final int CHARACTERS_PER_STEP = 500;
  private static final int TESTS_PER_STEP = 20;

  /** Ends the evaluation of a part. */
  static final class Spent extends RuntimeException {
    private static final long serialVersionUID = 1;

    Spent() {
      super(null, null, false, false);
    }
  }

  private long steps;
  private long tests;
  private long limit = FILE_STEPS;

  public void step() {
    if (++steps > limit) {
      throw new Spent();
    }
  }

  /** Charges for the tests of ways that are compared or joined. */
  void compare(int count) {
    for (tests += count + 1; tests >= TESTS_PER_STEP; tests -= TESTS_PER_STEP) {
      step();
    }
  }

  /** Charges for a string that is about to be built. */
  public void build(long length) {
    steps += length / CHARACTERS_PER_STEP;
    if (length > LONGEST_STRING || steps > limit) {
      throw new Spent();
    }
  }

  /** Does some work within a number of steps, and tells whether it finished. */
  boolean within(int allowance, Runnable work) {
    long outer = limit;
    limit = Math.min(outer, steps + allowance);
    try {
      work.run();
      return true;
    } catch (Spent spent) {
      return false;
    } finally {
      limit = outer;
    }
  }
}
