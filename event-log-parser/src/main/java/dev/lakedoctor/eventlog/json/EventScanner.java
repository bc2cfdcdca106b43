package dev.lakedoctor.eventlog.json;

import java.io.IOException;
import java.util.Arrays;
import java.util.Set;

/** Reads one file's lines as events. A line that is not one is counted and passed, and the next is read. */
public final class EventScanner {
    private static final byte[] BYTE_ORDER_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};

    private final InputBuffer buffer;
    private final JsonCursor cursor;
    private final JsonTreeReader trees;
    private final TaskEvent task = new TaskEvent();
    private final TaskTemplates templates;
    private final TaskParser tasks;
    private final EventListener listener;
    private final int lookahead;

    private long events;
    private long matched;
    private long skippedLines;
    private boolean cut;
    /** Lines that are not JSON count as skipped only between events: above and below them, they are a person's notes. */
    private long proseLines;
    /** Where a last line starts that has no end and is no event. */
    private long unfinishedLine = -1;

    /** What has been counted of a file. {@code bytes} is the length of the lines that need not be read again. */
    public record Counts(long bytes, long events, long skippedLines, long proseLines) {
        public static final Counts NONE = new Counts(0, 0, 0, 0);
    }

    public EventScanner(InputBuffer buffer, EventListener listener) {
        this.buffer = buffer;
        this.cursor = new JsonCursor(buffer);
        this.trees = new JsonTreeReader(cursor);
        this.templates = new TaskTemplates(cursor);
        this.tasks = new TaskParser(cursor, trees, templates, task);
        this.listener = listener;
        this.lookahead = buffer.bytes.length / 16;
    }

    public void scan() throws IOException {
        int mark = BYTE_ORDER_MARK.length;
        if (buffer.has(mark) && Arrays.equals(buffer.bytes, 0, mark, BYTE_ORDER_MARK, 0, mark)) {
            buffer.at = mark;
        }
        scanLines();
    }

    /** Scans the rest of a file whose earlier lines gave these counts, and returns those of the whole. */
    public Counts scanAfter(Counts earlier) throws IOException {
        events = earlier.events();
        skippedLines = earlier.skippedLines();
        proseLines = earlier.proseLines();
        if (earlier.bytes() == 0) {
            scan();
        } else {
            scanLines();
        }
        return new Counts(earlier.bytes() + finishedBytes(), events, skippedLines, proseLines);
    }

    /** How much of the scanned text need not be read again: all but a last line that is still being written. */
    public long finishedBytes() {
        return unfinishedLine < 0 ? buffer.taken() : unfinishedLine;
    }

    private void scanLines() throws IOException {
        while (scanLine()) {
            // Each line is a call, so that the JVM compiles the work early and once.
        }
    }

    private boolean scanLine() throws IOException {
        buffer.startLine();
        if ((!buffer.has(lookahead) && buffer.at == buffer.limit) || listener.isDone()) {
            return false;
        }
        if (templates.read(task)) {
            matched++;
            listener.task(task);
            countEvent();
        } else {
            parseLine();
        }
        return true;
    }

    private void parseLine() throws IOException {
        int first = cursor.peek();
        if (first != '{') {
            if (buffer.skipLine()) {
                proseLines += first == '\n' || events == 0 ? 0 : 1;
            } else {
                unfinishedLine = buffer.lineOffset();
            }
            return;
        }
        try {
            parseEvent();
            countEvent();
        } catch (MalformedLineException malformed) {
            if (buffer.skipLine()) {
                skippedLines++;
            } else {
                cut = true;
                unfinishedLine = buffer.lineOffset();
            }
        }
    }

    private void countEvent() {
        events++;
        skippedLines += proseLines;
        proseLines = 0;
    }

    private void parseEvent() throws IOException {
        String kind = kind();
        boolean taskEnd = kind.equals("SparkListenerTaskEnd");
        if (taskEnd || kind.equals("SparkListenerTaskStart")) {
            tasks.read(taskEnd);
            listener.task(task);
            return;
        }
        Set<String> unwanted = listener.unwantedFields(kind);
        if (unwanted == null) {
            cursor.skip();
            cursor.endLine();
        } else {
            JsonTree event = trees.object(unwanted);
            cursor.endLine();
            listener.event(kind, event);
        }
    }

    /** Finds the event's name, which Spark writes first, and goes back to the start of the line. */
    private String kind() throws IOException {
        buffer.hold();
        cursor.startAtTop();
        for (String field = cursor.firstField(); field != null; field = cursor.nextField()) {
            if (field.equals("Event")) {
                String name = cursor.text();
                buffer.rewind();
                cursor.startAtTop();
                return name.startsWith("org.apache.spark.") ? name.substring(name.lastIndexOf('.') + 1) : name;
            }
            cursor.skip();
        }
        throw new MalformedLineException();
    }

    public long events() {
        return events;
    }

    /** The task events that took the fast path. */
    public long matched() {
        return matched;
    }

    public long skippedLines() {
        return skippedLines;
    }

    /** Whether the last line stops short. */
    public boolean cut() {
        return cut;
    }
}
