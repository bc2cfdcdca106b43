package dev.lakedoctor.web.storage;

import dev.lakedoctor.core.Analyzer;
import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.web.work.AbandonedThreads;
import dev.lakedoctor.web.work.TimeLimit;
import java.io.IOException;
import org.springframework.stereotype.Component;

/** Reads storage while a request waits: within the roots and within the time limit. */
@Component
public final class StorageAccess {
    private final Analyzer analyzer;
    private final StorageRoots roots;
    private final TimeLimit timeLimit;
    private final AbandonedThreads abandoned;

    StorageAccess(Analyzer analyzer, StorageRoots roots, TimeLimit timeLimit, AbandonedThreads abandoned) {
        this.analyzer = analyzer;
        this.roots = roots;
        this.timeLimit = timeLimit;
        this.abandoned = abandoned;
    }

    /**
     * What some work makes of the folder at a path.
     *
     * @throws BadInputException with the path and the cause, if the storage fails or does not answer
     */
    public <T> T ofFolder(String path, Work<T> work) {
        String admitted = roots.admit(path);
        abandoned.requireRoom();
        return timeLimit.reading(path, () -> {
            try {
                Source folder = analyzer.locate(admitted);
                if (!folder.isFolder()) {
                    throw new BadInputException(path + ": it is a file, not a folder.");
                }
                return work.on(folder);
            } catch (IOException failure) {
                throw BadInputException.unreadable(path, failure);
            }
        });
    }

    /** Work that reads a folder. */
    public interface Work<T> {
        T on(Source folder) throws IOException;
    }
}
