package cnsc.bench;

import cnsc.internal.linalg.Kernel;
import cnsc.internal.linalg.Products;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.openjdk.jmh.Main;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** JMH benchmarks of the kernels on one core. An operation is one multiply-add. */
@State(Scope.Thread)
@Fork(1)
@Warmup(iterations = 1, time = 1)
@Measurement(iterations = 2, time = 1)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
public class Kernels {
  private static final int OUTPUTS = 24;
  private static final int INPUTS = 48;
  private static final int LONG = Products.TILE;
  private static final int SHORT = 50;

  private final float[][] factors = new float[OUTPUTS][INPUTS];
  private final float[][] in = new float[INPUTS][LONG];
  private final float[][] out = new float[OUTPUTS][LONG];
  private final int[] rows = IntStream.range(0, INPUTS).toArray();

  public static void main(String[] arguments) throws IOException {
    Main.main(arguments);
  }

  @Benchmark
  @OperationsPerInvocation(OUTPUTS * INPUTS * LONG)
  public void multiply() {
    Kernel.multiply(factors, 0, OUTPUTS, INPUTS, in, out, 0, LONG);
  }

  @Benchmark
  @OperationsPerInvocation(INPUTS * LONG)
  public void gather() {
    Kernel.gather(factors[0], rows, 0, INPUTS, in, out[0], 0, LONG);
  }

  @Benchmark
  @OperationsPerInvocation(INPUTS * SHORT)
  public void gatherShort() {
    Kernel.gather(factors[0], rows, 0, INPUTS, in, out[0], 0, SHORT);
  }

  @Benchmark
  @OperationsPerInvocation(INPUTS * SHORT)
  public void scatter() {
    Kernel.scatter(factors[0], rows, 0, INPUTS, out[0], in, SHORT);
  }
}
