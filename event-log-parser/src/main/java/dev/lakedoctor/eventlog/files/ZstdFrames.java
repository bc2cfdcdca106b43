package dev.lakedoctor.eventlog.files;

import dev.lakedoctor.core.evidence.FileHead;
import java.io.BufferedInputStream;
import java.io.IOException;

/** Passes on zstd bytes so that no read crosses the end of a frame. It follows the headers of RFC 8878. */
final class ZstdFrames extends BlockStream {
    private static final int FRAME_START = 5;
    private static final int BLOCK_HEADER = 3;
    private static final int CHECKSUM = 4;
    private static final int REPEATED_BYTE = 1;
    private static final int[] DICTIONARY_ID = {0, 1, 2, 4};
    /** What is cut, damaged or no frame is left to the decoder, to its end. */
    private static final long THE_REST = Long.MAX_VALUE;

    private final BufferedInputStream stored;
    private long left;
    private boolean inFrame;
    private boolean checksummed;

    ZstdFrames(BufferedInputStream stored) {
        this.stored = stored;
    }

    boolean isBetweenFrames() {
        return left == 0 && !inFrame;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        if (left == 0) {
            left = inFrame ? blockLength(peek(BLOCK_HEADER)) : headerLength(peek(FRAME_START));
        }
        int read = stored.read(into, offset, (int) Math.min(length, left));
        left -= Math.max(0, read);
        return read;
    }

    private long headerLength(byte[] start) {
        if (start.length < FRAME_START || Codec.of(new FileHead(start)) != Codec.ZSTD) {
            return THE_REST;
        }
        int descriptor = start[FRAME_START - 1] & 0xFF;
        int singleSegment = (descriptor >> 5) & 1;
        int sizeFlag = descriptor >> 6;
        inFrame = true;
        checksummed = (descriptor & 4) != 0;
        int window = 1 - singleSegment;
        int contentSize = sizeFlag == 0 ? singleSegment : 1 << sizeFlag;
        return (long) FRAME_START + window + DICTIONARY_ID[descriptor & 3] + contentSize;
    }

    private long blockLength(byte[] start) {
        if (start.length < BLOCK_HEADER) {
            return THE_REST;
        }
        int header = (start[0] & 0xFF) | (start[1] & 0xFF) << 8 | (start[2] & 0xFF) << 16;
        inFrame = (header & 1) == 0;
        long content = ((header >> 1) & 3) == REPEATED_BYTE ? 1 : header >> 3;
        return BLOCK_HEADER + content + (checksummed && !inFrame ? CHECKSUM : 0);
    }

    private byte[] peek(int count) throws IOException {
        stored.mark(count);
        byte[] bytes = stored.readNBytes(count);
        stored.reset();
        return bytes;
    }

    @Override
    public void close() throws IOException {
        stored.close();
    }
}
