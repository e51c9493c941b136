package cnsc.internal.fit;

import static org.assertj.core.api.Assertions.assertThat;

import cnsc.internal.loss.Constraint;
import java.util.List;
import org.junit.jupiter.api.Test;

class ConsensusTest {
  @Test
  void errorsOfSingleStartsCancelAndPoorStartsHaveNoVote() {
    Consensus.Candidate poor =
        new Consensus.Candidate(new float[][] {{0.8f, 0, 0.6f, 0}, {0, 0.8f, 0.6f, 0}}, 0.2);
    List<Consensus.Candidate> starts =
        List.of(
            new Consensus.Candidate(new float[][] {{0.8f, 0, 0.6f, 0}, {0, 1, 0, 0}}, 0.1),
            new Consensus.Candidate(new float[][] {{0, 0.8f, 0, 0.6f}, {1, 0, 0, 0}}, 0.1001),
            new Consensus.Candidate(new float[][] {{0, 0.8f, 0.6f, 0}, {0.8f, 0, 0, 0.6f}}, 0.1002),
            poor,
            poor);
    assertThat(Consensus.of(starts, Constraint.onCodes(0, false, false)))
        .isDeepEqualTo(new float[][] {{1, 0, 0, 0}, {0, 1, 0, 0}});
  }
}
