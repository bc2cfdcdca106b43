package dev.lakedoctor.web.storage;

import dev.lakedoctor.core.Analyzer;
import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.core.evidence.Intake;
import dev.lakedoctor.core.evidence.Options;
import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.core.text.Words;
import dev.lakedoctor.web.api.LimitSettings;
import dev.lakedoctor.web.work.TimeLimit;
import java.io.IOException;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import org.springframework.stereotype.Component;

/** Reads storage while a request waits: within the roots and within the time limit. */
@Component
public final class StorageReading {
    private final Analyzer analyzer;
    private final StorageRoots roots;
    private final LimitSettings limits;

    StorageReading(Analyzer analyzer, StorageRoots roots, LimitSettings limits) {
        this.analyzer = analyzer;
        this.roots = roots;
        this.limits = limits;
    }

    /**
     * What some work makes of the folder at a path.
     *
     * @throws BadInputException with the path and the cause, if the storage fails or does not answer
     */
    public <T> T ofFolder(String path, Work<T> work) {
        String admitted = roots.admit(path);
        Callable<T> reading = () -> {
            Source folder = analyzer.locate(admitted);
            if (!folder.isFolder()) {
                throw new BadInputException(path + ": it is a file, not a folder.");
            }
            return work.on(folder);
        };
        try {
            return TimeLimit.call(limits.analysisTime(), reading, () -> {});
        } catch (TimeoutException late) {
            throw new BadInputException(path + ": reading it was stopped after " + Words.duration(limits.analysisTime())
                    + " (lakedoctor.limits.analysis-time).");
        } catch (ExecutionException failure) {
            if (failure.getCause() instanceof IOException storage) {
                Intake wording = new Intake(Options.defaults());
                wording.unreadable(path, storage);
                throw new BadInputException(
                        path + ": " + wording.facts().inputs().get(0).note() + ".");
            }
            throw failure.getCause() instanceof RuntimeException own ? own : new IllegalStateException(failure);
        }
    }

    /** Work that reads a folder. */
    public interface Work<T> {
        T on(Source folder) throws IOException;
    }
}
