package cnsc.internal.cli.hdf5;

import static io.jhdf.Utils.readBytesAsUnsignedLong;

import io.jhdf.checksum.ChecksumUtils;
import io.jhdf.object.message.LinkInfoMessage;
import io.jhdf.object.message.LinkMessage;
import io.jhdf.storage.HdfBackingStorage;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * Lists the links of a group that has too many for its header. They lie in a fractal heap, and a
 * version 2 B-tree holds their places; see sections III.A.2 and III.G of the HDF5 File Format
 * Specification. jHDF misreads a heap of over 256 KB and a tree of over three levels, as an obs of
 * thousands of columns has.
 */
final class LargeGroup {
  /** Each header, node and block starts with a signature and a version. */
  private static final int SIGNED = 5;

  private static final int CHECKSUM = 4;

  /** A node has its type behind the signature, and a checksum at its end. */
  private static final int NODE_OVERHEAD = SIGNED + 1 + CHECKSUM;

  private LargeGroup() {}

  static List<LinkMessage> links(LinkInfoMessage group, HdfBackingStorage file) {
    Heap heap = Heap.at(group.getFractalHeapAddress(), file);
    List<LinkMessage> links = new ArrayList<>();
    for (ByteBuffer record : Tree.records(group.getBTreeNameIndexAddress(), file)) {
      // A record is the hash of a link's name, and the link's id in the heap.
      links.add(
          LinkMessage.fromBuffer(heap.get(record.position(Integer.BYTES)), file.getSuperblock()));
    }
    return links;
  }

  private static ByteBuffer checked(HdfBackingStorage file, long address, int length) {
    ByteBuffer bytes = file.readBufferFromAddress(address, length + CHECKSUM);
    ChecksumUtils.validateChecksum(bytes);
    return bytes.position(SIGNED);
  }

  /** A B-tree, whose nodes have records and then pointers to their children. */
  private record Tree(HdfBackingStorage file, int nodeBytes, int recordBytes) {
    static List<ByteBuffer> records(long address, HdfBackingStorage file) {
      int length = SIGNED + 13 + file.getSizeOfOffsets() + file.getSizeOfLengths();
      ByteBuffer header = checked(file, address, length).position(SIGNED + 1);
      Tree tree = new Tree(file, header.getInt(), header.getChar());
      int depth = header.getChar();
      header.getShort(); // The percentages at which nodes split and merge.
      long root = readBytesAsUnsignedLong(header, file.getSizeOfOffsets());
      List<ByteBuffer> records = new ArrayList<>();
      tree.collect(root, depth, header.getChar(), records);
      return records;
    }

    private void collect(long address, int depth, int count, List<ByteBuffer> records) {
      int start = SIGNED + 1;
      int pointers = start + count * recordBytes;
      int pointerBytes = pointerBytes(depth);
      ByteBuffer node = checked(file, address, pointers + (count + 1) * pointerBytes);
      for (int r = 0; r < count; r++) {
        records.add(node.slice(start + r * recordBytes, recordBytes).order(node.order()));
      }
      for (int c = 0; c <= count && depth > 0; c++) {
        node.position(pointers + c * pointerBytes);
        long child = readBytesAsUnsignedLong(node, file.getSizeOfOffsets());
        collect(
            child, depth - 1, (int) readBytesAsUnsignedLong(node, bytesFor(capacity(0))), records);
      }
    }

    /**
     * A pointer has an address, the child's number of records and, unless the child is a leaf, the
     * number in its whole subtree. Each number is as long as its largest possible value needs.
     */
    private int pointerBytes(int depth) {
      int bytes = 0;
      long inSubtree = capacity(0);
      for (int level = 1; level <= depth; level++) {
        bytes =
            file.getSizeOfOffsets() + bytesFor(capacity(0)) + (level > 1 ? bytesFor(inSubtree) : 0);
        inSubtree = (capacity(bytes) + 1) * inSubtree + capacity(bytes);
      }
      return bytes;
    }

    private long capacity(int pointerBytes) {
      return ((long) nodeBytes - NODE_OVERHEAD - pointerBytes) / (recordBytes + pointerBytes);
    }

    private static int bytesFor(long largest) {
      return (Long.SIZE - Long.numberOfLeadingZeros(largest) + Byte.SIZE - 1) / Byte.SIZE;
    }
  }

  /**
   * A fractal heap: a table of blocks, whose size doubles with each row from the third on. A block
   * above the largest direct size is such a table itself.
   */
  private record Heap(
      HdfBackingStorage file,
      int width,
      long firstSize,
      long largestDirect,
      int offsetBytes,
      long root,
      boolean rootIsTable) {
    static Heap at(long address, HdfBackingStorage file) {
      int offsets = file.getSizeOfOffsets();
      int lengths = file.getSizeOfLengths();
      int table = SIGNED + 9 + 10 * lengths + 2 * offsets;
      ByteBuffer header = checked(file, address, table + 8 + 2 * lengths + offsets).position(table);
      int width = header.getChar();
      long firstSize = readBytesAsUnsignedLong(header, lengths);
      long largestDirect = readBytesAsUnsignedLong(header, lengths);
      int offsetBytes = (header.getChar() + Byte.SIZE - 1) / Byte.SIZE;
      header.getShort(); // The number of rows that the root began with.
      long root = readBytesAsUnsignedLong(header, offsets);
      return new Heap(
          file, width, firstSize, largestDirect, offsetBytes, root, header.getChar() > 0);
    }

    /** An id is a zero, and the offset and the length of an object. */
    ByteBuffer get(ByteBuffer id) {
      if (id.get() != 0) {
        throw new IllegalArgumentException("a member's name of over 4,000 bytes");
      }
      long offset = readBytesAsUnsignedLong(id, offsetBytes);
      int length = (int) readBytesAsUnsignedLong(id, id.remaining());
      return file.readBufferFromAddress(rootIsTable ? find(root, offset) : root + offset, length);
    }

    /** The address in the file of an offset within a table. */
    private long find(long table, long offset) {
      int row = 0;
      long size = firstSize;
      long within = offset;
      while (within >= width * size) {
        within -= width * size;
        size = firstSize << row++;
      }
      int offsets = file.getSizeOfOffsets();
      long entry =
          table + SIGNED + offsets + offsetBytes + ((long) row * width + within / size) * offsets;
      long block = readBytesAsUnsignedLong(file.readBufferFromAddress(entry, offsets), offsets);
      return size <= largestDirect ? block + within % size : find(block, within % size);
    }
  }
}
