package dev.lineage.cli;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.lang.ref.SoftReference;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/**
 * Ends the process when memory runs out on any thread. Catching the error is not enough: the
 * server's and the driver's threads swallow it, and a heap that is nearly full can be collected for
 * minutes before it is thrown.
 */
final class MemoryWatch {
  private static final Duration POLL = Duration.ofMillis(100);
  private static final Duration WINDOW = Duration.ofSeconds(3);

  /** Of the time, spent collecting; and of the heap for old objects, still in use after that. */
  private static final double HOPELESS = 0.9;

  /** Java clears every soft reference before it throws, and none that is in use before then. */
  private final SoftReference<Object> canary = new SoftReference<>(new Object());

  // Made beforehand, as there may be no room for them later.
  private final FileOutputStream err = new FileOutputStream(FileDescriptor.err);
  private final byte[] message =
      ("lineage: " + advice() + System.lineSeparator()).getBytes(StandardCharsets.UTF_8);

  private MemoryWatch() {}

  static MemoryWatch start() {
    MemoryWatch watch = new MemoryWatch();
    Thread thread = new Thread(watch::watch, "lineage-memory");
    thread.setDaemon(true);
    thread.start();
    return watch;
  }

  private static String advice() {
    long megabytes = Runtime.getRuntime().maxMemory() >> 20;
    return "out of memory, with a heap of "
        + megabytes
        + " MB. Give Java more, as with LINEAGE_OPTS=-Xmx"
        + (megabytes / 512 + 1)
        + "g, or leave out large files with `exclude` in lineage.yml.";
  }

  /** Skips the shutdown hooks, which need memory. The store takes that as it takes a kill. */
  synchronized void giveUp() {
    try {
      err.write(message);
    } catch (IOException unwritable) {
      // The exit code still tells.
    }
    Runtime.getRuntime().halt(Main.INTERNAL_FAULT);
  }

  private void watch() {
    try {
      // Most commands end in two windows, and are spared the loading of the management beans.
      waitAWindow();
      waitAWindow();
      // One long collection can fill a window by chance.
      for (int wasted = 0; wasted < 2 && canary.get() != null; ) {
        wasted = wastesAWindow() ? wasted + 1 : 0;
      }
    } catch (OutOfMemoryError e) {
      // What was watched for.
    }
    giveUp();
  }

  private boolean wastesAWindow() {
    long start = System.nanoTime();
    long collected = collectingMillis();
    waitAWindow();
    return collectingMillis() - collected > HOPELESS * (System.nanoTime() - start) / 1e6
        && ManagementFactory.getMemoryPoolMXBeans().stream().anyMatch(MemoryWatch::staysFull);
  }

  private void waitAWindow() {
    long start = System.nanoTime();
    while (canary.get() != null && System.nanoTime() - start < WINDOW.toNanos()) {
      LockSupport.parkNanos(POLL.toNanos());
    }
  }

  private static long collectingMillis() {
    return ManagementFactory.getGarbageCollectorMXBeans().stream()
        .mapToLong(GarbageCollectorMXBean::getCollectionTime)
        .sum();
  }

  /** Of the heap's pools, only the one for old objects supports a threshold. */
  private static boolean staysFull(MemoryPoolMXBean pool) {
    return pool.getType() == MemoryType.HEAP
        && pool.isUsageThresholdSupported()
        && pool.getCollectionUsage().getUsed() > HOPELESS * pool.getUsage().getMax();
  }
}
