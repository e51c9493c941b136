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

/**
 * A temporary file of records, written once and read often. It vanishes however the program ends.
 */
public final class Spool implements Closeable {
  private static final int BUFFER = 1 << 18;

  private final FileChannel file;
  private final Path folder;
  private ByteBuffer pending = ByteBuffer.allocate(BUFFER).order(ByteOrder.nativeOrder());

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
      pending =
          pending.capacity() < bytes ? ByteBuffer.allocate(bytes).order(pending.order()) : pending;
    }
    return pending;
  }

  /** The reader takes one record from the buffer each time. */
  void readAll(IoConsumer<ByteBuffer> reader) throws IOException {
    flush();
    DataInputStream in = new DataInputStream(Channels.newInputStream(file.position(0)));
    byte[] chunk = new byte[pending.capacity()];
    while (file.position() < file.size()) {
      int length = in.readInt();
      in.readFully(chunk, 0, length);
      ByteBuffer records = ByteBuffer.wrap(chunk, 0, length).order(pending.order());
      while (records.hasRemaining()) {
        reader.accept(records);
      }
    }
  }

  /**
   * The bytes that {@link #append} wrote at a place, in a spool that {@link #readAll} is not for.
   */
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
    file.close();
  }

  private void flush() throws IOException {
    append(pending.flip());
    pending.clear();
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
