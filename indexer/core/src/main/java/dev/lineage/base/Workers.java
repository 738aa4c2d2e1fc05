package dev.lineage.base;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Runs analysis on every core, on threads whose stacks hold the deepest SQL within the limits. */
public final class Workers {
  private static final long STACK_BYTES = 512L << 20;

  private static final ExecutorService POOL =
      Executors.newCachedThreadPool(
          task -> {
            Thread thread = new Thread(null, task, "lineage-worker", STACK_BYTES);
            thread.setDaemon(true);
            return thread;
          });

  private Workers() {}

  /** The results in the order of the inputs, whatever the number of threads. */
  public static <T, R> List<R> map(List<T> inputs, Function<T, R> task) {
    AtomicReferenceArray<R> results = new AtomicReferenceArray<>(inputs.size());
    AtomicInteger next = new AtomicInteger();
    Runnable worker =
        () -> {
          for (int i = next.getAndIncrement(); i < inputs.size(); i = next.getAndIncrement()) {
            results.set(i, task.apply(inputs.get(i)));
          }
        };
    int cores = Integer.getInteger("lineage.threads", Runtime.getRuntime().availableProcessors());
    IntStream.range(0, Math.min(cores, inputs.size()))
        .mapToObj(i -> CompletableFuture.runAsync(worker, POOL))
        .toList()
        .forEach(Workers::await);
    return IntStream.range(0, inputs.size()).mapToObj(results::get).toList();
  }

  /** Starts a task that nothing waits for. */
  public static void start(Runnable task) {
    POOL.execute(task);
  }

  /** Runs one task on a deep stack. */
  public static <R> R call(Supplier<R> task) {
    return await(CompletableFuture.supplyAsync(task, POOL));
  }

  private static <R> R await(CompletableFuture<R> future) {
    try {
      return future.join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }
}
