package dev.lakedoctor.table.delta;

import dev.lakedoctor.core.text.Words;
import java.io.IOException;
import java.io.InputStream;

/** The bytes of a log file of JSON lines. Reading fails at a line that is too long to parse safely. */
final class BoundedLines extends InputStream {
    /** Parsing takes many times a line's length. */
    static final long LONGEST = Math.min(64 << 20, Runtime.getRuntime().maxMemory() / 16);

    private final InputStream bytes;
    private final String fileName;
    private long lineLength;

    BoundedLines(InputStream bytes, String fileName) {
        this.bytes = bytes;
        this.fileName = fileName;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    /** A single read is shorter than the limit, so only the line that it continues can pass the limit. */
    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        int count = bytes.read(into, offset, (int) Math.min(length, LONGEST));
        int end = offset + Math.max(0, count);
        int firstBreak = offset;
        while (firstBreak < end && into[firstBreak] != '\n') {
            firstBreak++;
        }
        lineLength += firstBreak - offset;
        if (lineLength > LONGEST) {
            throw new LineTooLongException(fileName);
        }
        if (firstBreak < end) {
            lineLength = 0;
            for (int at = end - 1; into[at] != '\n'; at--) {
                lineLength++;
            }
        }
        return count;
    }

    @Override
    public void close() throws IOException {
        bytes.close();
    }

    /** Its message follows the table's name. */
    static final class LineTooLongException extends IOException {
        private static final long serialVersionUID = 1;

        private LineTooLongException(String fileName) {
            super(DeltaFormat.LOG + "/" + fileName + " has a line past the limit of " + Words.bytes(LONGEST)
                    + ", which is a sixteenth of the heap and at most 64 MiB");
        }
    }
}
