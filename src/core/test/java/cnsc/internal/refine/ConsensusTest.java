package cnsc.internal.refine;

import static org.assertj.core.api.Assertions.assertThat;

import cnsc.internal.descent.Starts;
import cnsc.internal.linalg.Workers;
import cnsc.internal.loss.Constraint;
import java.util.List;
import org.junit.jupiter.api.Test;

class ConsensusTest {
  @Test
  void errorsOfSingleStartsCancelAndPoorStartsHaveNoVote() {
    Starts.End poor = new Starts.End(new float[][] {{0.8f, 0, 0.6f, 0}, {0, 0.8f, 0.6f, 0}}, 0.2);
    List<Starts.End> starts =
        List.of(
            new Starts.End(new float[][] {{0.8f, 0, 0.6f, 0}, {0, 1, 0, 0}}, 0.1),
            new Starts.End(new float[][] {{0, 0.8f, 0, 0.6f}, {1, 0, 0, 0}}, 0.1001),
            new Starts.End(new float[][] {{0, 0.8f, 0.6f, 0}, {0.8f, 0, 0, 0.6f}}, 0.1002),
            poor,
            poor);
    assertThat(Consensus.of(starts, Constraint.onCodes(0, false, false), new Workers(1)))
        .isDeepEqualTo(new float[][] {{1, 0, 0, 0}, {0, 1, 0, 0}});
  }
}
