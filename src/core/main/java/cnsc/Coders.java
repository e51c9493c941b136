package cnsc;

import cnsc.internal.loss.Code;
import cnsc.internal.loss.Dictionary;
import cnsc.internal.loss.Encoder;
import cnsc.internal.store.FittedModel;
import cnsc.internal.task.patches.PatchCoder;
import cnsc.internal.task.patches.PatchCutter;
import cnsc.spi.Table;
import org.jspecify.annotations.Nullable;

/**
 * What encodes a model's rows: whole, by their patches, or class by class. Each is made on first
 * use, since a Gram matrix costs r²·d and a model may only be looked at.
 */
final class Coders {
  final @Nullable PatchCutter cutter;
  final @Nullable ByClass byClass;
  private final Dictionary dictionary;
  private @Nullable PatchCoder patchCoder;
  private @Nullable Encoder encoder;

  Coders(FittedModel fitted) {
    dictionary = fitted.dictionary();
    cutter = PatchCutter.in(fitted);
    byClass = ByClass.in(fitted);
  }

  Encoding encode(Model model, Table rows, int threads) {
    if (byClass != null) {
      return new Encoding(model, rows, byClass.encode(rows, threads));
    }
    Code[] codes =
        cutter == null
            ? encoder(threads).encodeAll(rows, threads)
            : patchCoder(cutter).encode(rows, threads);
    return new Encoding(model, rows, codes, threads);
  }

  synchronized Encoder encoder(int threads) {
    encoder = encoder == null ? new Encoder(dictionary, threads) : encoder;
    return encoder;
  }

  private synchronized PatchCoder patchCoder(PatchCutter own) {
    patchCoder = patchCoder == null ? new PatchCoder(own, dictionary) : patchCoder;
    return patchCoder;
  }
}
