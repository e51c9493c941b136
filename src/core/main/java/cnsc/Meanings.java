package cnsc;

import cnsc.internal.report.Ranking;
import cnsc.internal.store.FittedModel;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a model's atoms stand for. It is worked out on first use, since encoding needs none of it.
 */
final class Meanings {
  private final FittedModel fitted;
  private @Nullable Ranking ranking;
  private @Nullable List<Description> descriptions;

  Meanings(FittedModel fitted) {
    this.fitted = fitted;
  }

  synchronized Ranking ranking() {
    if (ranking == null) {
      ranking = Ranking.of(fitted.dictionary());
    }
    return ranking;
  }

  synchronized List<Description> descriptions() {
    if (descriptions == null) {
      descriptions = fitted.readout().descriptions(fitted.dictionary());
    }
    return descriptions;
  }
}
