package cnsc.internal.cli.hdf5;

import com.ning.compress.lzf.LZFException;
import com.ning.compress.lzf.impl.VanillaChunkDecoder;
import io.jhdf.ObjectHeader;
import io.jhdf.api.dataset.ChunkedDataset;
import io.jhdf.api.dataset.ContiguousDataset;
import io.jhdf.dataset.DatasetBase;
import io.jhdf.dataset.chunked.Chunk;
import io.jhdf.dataset.chunked.ChunkOffset;
import io.jhdf.dataset.chunked.ChunkedDatasetV3;
import io.jhdf.dataset.chunked.ChunkedDatasetV4;
import io.jhdf.exceptions.HdfFilterException;
import io.jhdf.filter.FilterManager;
import io.jhdf.object.message.FillValueMessage;
import io.jhdf.object.message.FilterPipelineMessage;
import io.jhdf.object.message.FilterPipelineMessage.FilterInfo;
import io.jhdf.storage.HdfBackingStorage;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * The unpacked bytes of an HDF5 array of one or two axes, by lines along the first.
 *
 * <p>jHDF finds the chunks, but does not unpack them here. Its own way maps each chunk into memory,
 * of which a process may have only some 65,000, and applies filters that a chunk has skipped.
 */
final class ArrayBytes {
  private static final int FLETCHER = 3;
  private static final int LZF = 32000;

  private final DatasetBase array;
  private final HdfBackingStorage storage;
  private final ObjectHeader header;
  private final Map<ChunkOffset, Chunk> chunks;
  private final int valueBytes;
  private final int lineBytes;

  ArrayBytes(DatasetBase array, HdfBackingStorage storage) {
    this.array = array;
    this.storage = storage;
    header = array.getHeader();
    chunks = array instanceof ChunkedDataset ? chunkIndex() : Map.of();
    valueBytes = array.getDataType().getSize();
    long[] shape = array.getDimensionsAsLong();
    lineBytes = Math.toIntExact(valueBytes * (shape.length > 1 ? shape[1] : 1));
  }

  ByteBuffer lines(long first, int count) {
    int length = Math.multiplyExact(count, lineBytes);
    if (array instanceof ChunkedDataset chunked) {
      return ByteBuffer.wrap(gather(chunked.getChunkDimensions(), first, count));
    }
    if (array instanceof ContiguousDataset stored) {
      return stored.isEmpty()
          ? ByteBuffer.wrap(unwritten(length))
          : storage.readBufferFromAddress(stored.getDataAddress() + first * lineBytes, length);
    }
    // A tiny array lies in its header.
    return array.getDataBuffer().slice((int) first * lineBytes, length);
  }

  /** Copies from each chunk the part that lies within these lines. */
  private byte[] gather(int[] chunkShape, long first, int count) {
    byte[] lines = unwritten(count * lineBytes);
    int height = chunkShape[0];
    int chunkLine = valueBytes * (chunkShape.length > 1 ? chunkShape[1] : 1);
    if (height < 1 || chunkLine < 1) {
      throw new IllegalArgumentException("chunks of the shape " + Arrays.toString(chunkShape));
    }
    for (long top = first - first % height; top < first + count; top += height) {
      for (int left = 0; left < lineBytes; left += chunkLine) {
        long[] corner = Arrays.copyOf(new long[] {top, left / valueBytes}, chunkShape.length);
        Chunk chunk = chunks.get(new ChunkOffset(corner));
        if (chunk == null) {
          continue;
        }
        byte[] bytes = unpack(chunk, Math.multiplyExact(height, chunkLine));
        int length = Math.min(chunkLine, lineBytes - left);
        for (long i = Math.max(first, top); i < Math.min(first + count, top + height); i++) {
          int to = (int) (i - first) * lineBytes + left;
          System.arraycopy(bytes, (int) (i - top) * chunkLine, lines, to, length);
        }
      }
    }
    return lines;
  }

  /** Undoes the array's filters, last first, except those that the chunk's mask says it skipped. */
  private byte[] unpack(Chunk chunk, int length) {
    byte[] bytes = new byte[chunk.getSize()];
    storage.readBufferFromAddress(chunk.getAddress(), bytes.length).get(bytes);
    for (FilterPipelineMessage pipeline : header.getMessagesOfType(FilterPipelineMessage.class)) {
      List<FilterInfo> filters = pipeline.getFilters();
      for (int f = filters.size() - 1; f >= 0; f--) {
        if (!chunk.getFilterMask().get(f)) {
          bytes =
              switch (filters.get(f).getId()) {
                // jHDF leaves the checksum at the end, where it misleads the next filter.
                case FLETCHER -> Arrays.copyOf(bytes, bytes.length - Integer.BYTES);
                case LZF -> unpackLzf(bytes, length + checksumBytes(filters.subList(0, f)));
                default -> FilterManager.getPipeline(List.of(filters.get(f))).decode(bytes);
              };
        }
      }
    }
    return bytes;
  }

  private static int checksumBytes(List<FilterInfo> filters) {
    return filters.stream().anyMatch(filter -> filter.getId() == FLETCHER) ? Integer.BYTES : 0;
  }

  /**
   * jHDF takes the length from a parameter that HDF5 omits for strings, and its decoder makes Java
   * 25 warn of sun.misc.Unsafe.
   */
  private static byte[] unpackLzf(byte[] packed, int length) {
    byte[] bytes = new byte[length];
    try {
      new VanillaChunkDecoder().decodeChunk(packed, 0, packed.length, bytes, 0, length);
    } catch (LZFException e) {
      throw new HdfFilterException("a damaged LZF chunk", e);
    }
    return bytes;
  }

  /** Values that were never written are the array's fill value, or else zero. */
  private byte[] unwritten(int length) {
    byte[] bytes = new byte[length];
    for (FillValueMessage fill : header.getMessagesOfType(FillValueMessage.class)) {
      for (int at = 0; fill.isFillValueDefined() && at < length; at += valueBytes) {
        fill.getFillValue().get(0, bytes, at, valueBytes);
      }
    }
    return bytes;
  }

  /** jHDF shows the chunks, with their masks, only to subclasses. */
  private Map<ChunkOffset, Chunk> chunkIndex() {
    if (array instanceof ChunkedDatasetV3) {
      return new ChunkedDatasetV3(storage, array.getAddress(), "", array.getParent(), header) {
        Map<ChunkOffset, Chunk> index() {
          return getChunkLookup();
        }
      }.index();
    }
    return new ChunkedDatasetV4(storage, array.getAddress(), "", array.getParent(), header) {
      Map<ChunkOffset, Chunk> index() {
        return getChunkLookup();
      }
    }.index();
  }
}
