package dev.lakedoctor.table.keys;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.DigestException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.UUID;

/**
 * Reduces a key to the first 128 bits of a salted SHA-256. Equal values hash alike even where a column's type was
 * widened between two files, so a number is added by its value, and a date or time as microseconds since 1970.
 */
public final class KeyHasher {
    public static final long MICROS_PER_DAY = 86_400_000_000L;

    private static final byte NULL = -1;
    private static final byte WHOLE = -2;
    private static final byte FRACTION = -3;
    private static final byte DECIMAL = -4;
    private static final byte LONG_TEXT = -5;
    private static final int LONGEST_DIGITS = 18;

    private final MessageDigest sha256;
    private final ByteBuffer hash = ByteBuffer.allocate(32);
    private final int saltLength;
    private ByteBuffer key = ByteBuffer.allocate(256);

    KeyHasher(byte[] salt) {
        try {
            sha256 = MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException impossible) {
            throw new IllegalStateException(impossible);
        }
        saltLength = salt.length;
        key.put(salt);
    }

    /** Starts the next key. */
    public void begin() {
        key.position(saltLength);
    }

    public void addNull() {
        room(1).put(NULL);
    }

    public void addLong(long value) {
        room(1 + Long.BYTES).put(WHOLE).putLong(value);
    }

    public void addBytes(ByteBuffer value) {
        int length = value.remaining();
        room(1 + Integer.BYTES + length);
        // One byte of length keeps a UUID's text within one block of SHA-256.
        if (length <= Byte.MAX_VALUE) {
            key.put((byte) length);
        } else {
            key.put(LONG_TEXT).putInt(length);
        }
        key.put(key.position(), value, value.position(), length).position(key.position() + length);
    }

    /** Takes a number, a boolean, text, bytes or a UUID. */
    public void add(Object value) {
        if (value instanceof BigDecimal decimal) {
            addDecimal(decimal.stripTrailingZeros());
        } else if (value instanceof Double || value instanceof Float) {
            addDouble(((Number) value).doubleValue());
        } else if (value instanceof Number whole) {
            addLong(whole.longValue());
        } else if (value instanceof Boolean flag) {
            addLong(flag ? 1 : 0);
        } else if (value instanceof ByteBuffer bytes) {
            addBytes(bytes);
        } else if (value instanceof UUID id) {
            addBytes(ByteBuffer.allocate(16)
                    .putLong(0, id.getMostSignificantBits())
                    .putLong(Long.BYTES, id.getLeastSignificantBits()));
        } else {
            addBytes(ByteBuffer.wrap(((CharSequence) value).toString().getBytes(StandardCharsets.UTF_8)));
        }
    }

    /** Ends the key, whose hash is then {@link #high} and {@link #low}. */
    public void finish() {
        sha256.update(key.array(), 0, key.position());
        try {
            sha256.digest(hash.array(), 0, hash.capacity());
        } catch (DigestException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    public long high() {
        return hash.getLong(0);
    }

    public long low() {
        return hash.getLong(Long.BYTES);
    }

    /** As in Spark's GROUP BY, both zeros are one value, and so are all NaNs. */
    private void addDouble(double value) {
        if (value == Math.rint(value) && Math.abs(value) < 1e18) {
            addLong((long) value);
        } else {
            room(1 + Long.BYTES).put(FRACTION).putLong(Double.doubleToLongBits(value));
        }
    }

    private void addDecimal(BigDecimal value) {
        if (value.scale() <= 0
                && value.precision() - value.scale() <= LONGEST_DIGITS + 1
                && value.toBigInteger().bitLength() < Long.SIZE) {
            addLong(value.longValue());
        } else {
            room(1 + Integer.BYTES).put(DECIMAL).putInt(value.scale());
            addBytes(ByteBuffer.wrap(value.unscaledValue().toByteArray()));
        }
    }

    private ByteBuffer room(int bytes) {
        if (key.remaining() < bytes) {
            key = ByteBuffer.allocate(2 * (key.position() + bytes)).put(key.flip());
        }
        return key;
    }
}
