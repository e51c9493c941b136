package cnsc.internal.cli.text;

import cnsc.internal.files.Chunks.Chunk;
import cnsc.internal.files.Numbers;

/** Walks through the lines of a chunk, and the words that blanks separate in each. */
final class Words {
  private final char[] text;
  private final char comment;
  private long line;
  private int start;
  private int end = -1;

  /** Takes the character from which a line is a comment. */
  Words(Chunk chunk, char comment) {
    text = chunk.text().toCharArray();
    this.comment = comment;
    line = chunk.firstLine() - 1;
  }

  /** Goes to the next line, and tells if there is one. */
  boolean nextLine() {
    while (end >= 0 && text[end] != '\n') {
      end++;
    }
    end++;
    line++;
    return end < text.length;
  }

  /** Goes to the next word of the line, and tells if there is one. */
  boolean next() {
    while (text[end] != '\n' && text[end] <= ' ') {
      end++;
    }
    start = end;
    while (text[end] > ' ' && text[end] != comment) {
      end++;
    }
    return end > start;
  }

  /** Whether no blank stands before the word in its line. */
  boolean startsLine() {
    return start == 0 || text[start - 1] == '\n';
  }

  long line() {
    return line;
  }

  boolean atComment() {
    return text[end] == comment;
  }

  int length() {
    return end - start;
  }

  /** The place of a character in the word, or −1. */
  int indexOf(char letter) {
    for (int at = start; at < end; at++) {
      if (text[at] == letter) {
        return at - start;
      }
    }
    return -1;
  }

  /** Part of the word, as {@link Numbers#parse(String)} reads it. */
  double number(int from, int to) {
    return Numbers.parse(text, start + from, to - from);
  }

  String word() {
    return new String(text, start, end - start);
  }
}
