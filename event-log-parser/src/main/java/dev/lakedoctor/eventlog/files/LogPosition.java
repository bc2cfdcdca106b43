package dev.lakedoctor.eventlog.files;

import dev.lakedoctor.core.evidence.FactsCollector;
import dev.lakedoctor.core.evidence.FileInfo;
import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.eventlog.json.EventListener;
import dev.lakedoctor.eventlog.json.EventScanner;
import dev.lakedoctor.eventlog.json.InputBuffer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;

/** How far the files of one attempt's log have been read, so that a listener gets each event once. */
public final class LogPosition {
    private final List<Part> parts = new ArrayList<>();

    /** Whether events were read from a file of this name. */
    public boolean hasRead(Source file) {
        return parts.stream().anyMatch(part -> part.counts.events() > 0 && part.isNamedAs(file));
    }

    /**
     * Whether the log starts with all that was read. It does not once a file has been replaced, truncated, lost or
     * compacted. Spark closes a file of a rolling log before it begins the next, so only the last may have grown.
     */
    public boolean isContinuedBy(AttemptFiles log) {
        boolean continued = parts.size() <= log.parts().size();
        for (int at = 0; continued && at < parts.size(); at++) {
            Part part = parts.get(at);
            Source file = log.parts().get(at);
            continued = part.isNamedAs(file)
                    && (at == parts.size() - 1 ? part.fingerprint.matches(file) : part.isUnchanged(file));
        }
        return continued;
    }

    /**
     * Replays the events that are new, and tells how the whole log was read. After a failure, or once the listener is
     * done, neither this position nor the listener can be used again.
     */
    public AttemptFiles.Reading advance(AttemptFiles log, EventListener listener, FactsCollector collector) {
        long size = log.parts().stream().mapToLong(Source::size).sum();
        long done = 0;
        int firstOpen = parts.size() - 1;
        Map<String, IOException> failures = new LinkedHashMap<>();
        for (int at = 0; at < log.parts().size() && !listener.isDone(); at++) {
            Source file = log.parts().get(at);
            if (at == parts.size()) {
                parts.add(new Part(file.info()));
            }
            long before = done + parts.get(at).position.stored();
            LongConsumer progress = read ->
                    collector.options().progress().update(log.name(), before + read, Math.max(size, before + read));
            try {
                if (at >= firstOpen) {
                    parts.get(at).read(file, listener, collector, progress);
                }
            } catch (IOException failure) {
                failures.put(file.name(), failure);
            }
            done += file.size();
        }
        return new AttemptFiles.Reading(
                parts.stream().mapToLong(part -> part.counts.events()).sum(),
                parts.stream().mapToLong(part -> part.counts.skippedLines()).sum(),
                parts.stream().anyMatch(part -> part.cut),
                log.gaps() + failures.size(),
                failures);
    }

    private static final class Part {
        final Fingerprint fingerprint = new Fingerprint();
        ResumePoints.Position position = ResumePoints.Position.TOP;
        EventScanner.Counts counts = EventScanner.Counts.NONE;
        boolean cut;
        private FileInfo listed;

        Part(FileInfo listed) {
            this.listed = listed;
        }

        boolean isNamedAs(Source file) {
            return finalName(file.info()).equals(finalName(listed));
        }

        private static String finalName(FileInfo file) {
            return file.location().value().replace(LogFileGrouper.IN_PROGRESS, "");
        }

        /** It may have been listed just before its last bytes were written, and read just after. */
        boolean isUnchanged(Source file) {
            boolean unchanged =
                    file.info().equals(listed) || (file.size() == fingerprint.length() && fingerprint.matches(file));
            listed = file.info();
            return unchanged;
        }

        void read(Source file, EventListener listener, FactsCollector collector, LongConsumer progress)
                throws IOException {
            ResumePoints points = new ResumePoints(position);
            try (LogStream text = LogStream.resume(file, points, fingerprint, collector.expansion(), progress)) {
                text.skipNBytes(position.skip());
                EventScanner scanner = new EventScanner(
                        new InputBuffer(
                                text,
                                InputBuffer.SIZE,
                                file.name(),
                                collector.options().limits()),
                        listener);
                counts = scanner.scanAfter(counts);
                cut = scanner.cut() || text.broken();
                position = points.after(scanner.finishedBytes(), text.compressed());
                listed = file.info();
            }
        }
    }
}
