package cnsc.internal.cli.cache;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import cnsc.internal.files.IoConsumer;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Records that are written once and read often. They stay in memory while they are few enough, and
 * otherwise go to a temporary file, which vanishes however the program ends.
 */
public final class Spool implements Closeable {
  private static final int BUFFER = 1 << 18;

  /** Held records leave the rest of the heap to the job, which needs several times as much. */
  private static final double HEAP_SHARE = 0.125;

  private final List<ByteBuffer> held = new ArrayList<>();
  private double room = HEAP_SHARE * Runtime.getRuntime().maxMemory();
  private final FileChannel file;
  private final Path folder;
  private ByteBuffer pending = ByteBuffer.allocate(0);

  public Spool(Path folder) throws IOException {
    this.folder = folder;
    try {
      file =
          FileChannel.open(
              Files.createTempFile(folder, "cnsc-", ".cache"), READ, WRITE, DELETE_ON_CLOSE);
    } catch (IOException e) {
      throw refusal("it is absent or read-only", e);
    }
  }

  /** The buffer into which to put a record of at most this size. */
  ByteBuffer room(int bytes) throws IOException {
    if (pending.remaining() < bytes) {
      flush();
      pending = ByteBuffer.allocate(Math.max(BUFFER, bytes)).order(ByteOrder.nativeOrder());
    }
    return pending;
  }

  /** Whether all records are in memory. */
  boolean isHeld() throws IOException {
    flush();
    return room >= 0;
  }

  /** Moves the records to the file for good. */
  void spill() throws IOException {
    room = -1;
    for (ByteBuffer records : held) {
      append(records);
    }
    held.clear();
  }

  /** The reader takes one record from the buffer each time. It may keep the buffer. */
  void readAll(IoConsumer<ByteBuffer> reader) throws IOException {
    flush();
    for (ByteBuffer records : held) {
      readEach(records.duplicate(), reader);
    }
    for (long place = 0; place < file.size(); ) {
      byte[] records = get(place);
      place += Integer.BYTES + records.length;
      readEach(ByteBuffer.wrap(records), reader);
    }
  }

  private static void readEach(ByteBuffer records, IoConsumer<ByteBuffer> reader)
      throws IOException {
    records.order(ByteOrder.nativeOrder());
    while (records.hasRemaining()) {
      reader.accept(records);
    }
  }

  /** The bytes that {@link #append} wrote at a place. */
  byte[] get(long place) throws IOException {
    DataInputStream in = new DataInputStream(Channels.newInputStream(file.position(place)));
    byte[] record = new byte[in.readInt()];
    in.readFully(record);
    return record;
  }

  /** An empty spool in the same folder. */
  Spool another() throws IOException {
    return new Spool(folder);
  }

  @Override
  public void close() throws IOException {
    held.clear();
    file.close();
  }

  private void flush() throws IOException {
    if (pending.position() > 0) {
      room -= pending.capacity();
      held.add(pending.flip());
      pending = ByteBuffer.allocate(0);
    }
    if (room < 0) {
      spill();
    }
  }

  /**
   * Writes whole records behind their length, so that none is split between two reads, and returns
   * their place.
   */
  long append(ByteBuffer records) throws IOException {
    ByteBuffer[] parts = {
      ByteBuffer.allocate(Integer.BYTES).putInt(records.remaining()).flip(), records
    };
    try {
      long place = file.size();
      file.position(place);
      while (records.hasRemaining()) {
        file.write(parts);
      }
      return place;
    } catch (IOException e) {
      throw refusal(String.valueOf(e.getMessage()), e);
    }
  }

  private IOException refusal(String cause, IOException e) {
    return new IOException(
        "the cache cannot be written in '" + folder + "' (" + cause + "): set --temp-dir.", e);
  }
}
