package cnsc.internal.linalg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The threads of a job. */
class WorkersTest {
  private static final double HEAVY = 1e9;

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 7})
  void everyTaskRunsOnce(int threads) {
    try (Workers workers = new Workers(threads)) {
      for (int count = 0; count < 40; count++) {
        int[] runs = new int[count];
        workers.run(count, HEAVY, (index, scratch) -> runs[index]++);
        assertThat(Arrays.stream(runs)).allMatch(times -> times == 1);
      }
    }
  }

  @Test
  @Timeout(60)
  void tasksRunSideBySideAndTheThreadsEndWithTheJob() throws InterruptedException {
    Set<Thread> seen = ConcurrentHashMap.newKeySet();
    try (Workers workers = new Workers(3)) {
      workers.run(
          3,
          HEAVY,
          (index, scratch) -> {
            seen.add(Thread.currentThread());
            while (seen.size() < 3) {
              Thread.onSpinWait();
            }
          });
    }
    seen.remove(Thread.currentThread());
    for (Thread helper : seen) {
      helper.join();
    }
    assertThat(seen).hasSize(2).noneMatch(Thread::isAlive);
  }

  @Test
  void theFirstFailureIsTheOneThrown() {
    try (Workers workers = new Workers(4)) {
      assertThatThrownBy(
              () ->
                  workers.run(
                      100,
                      HEAVY,
                      (index, scratch) -> {
                        if (index % 10 == 7) {
                          throw new IllegalStateException("task " + index);
                        }
                      }))
          .hasMessage("task 7");
    }
  }
}
