package dev.lakedoctor.web.api;

import java.io.IOException;
import java.sql.SQLException;
import java.sql.SQLTransientException;
import java.util.Objects;
import java.util.stream.Stream;
import org.springframework.dao.DataAccessResourceFailureException;
import org.springframework.transaction.TransactionException;

/** Recognises database, disk and memory failures, as opposed to bugs, however deeply a library has wrapped them. */
public final class InfrastructureFailures {
    private static final int DEEPEST_CAUSE = 50;

    /** Postgres's classes of error for a lost connection, a deadlock, a lack of resources and a shutdown. */
    private static final String TRANSIENT_STATES = "(08|40|53|57).*";

    private InfrastructureFailures() {}

    /** Whether the database could not do it now, but may in a moment. */
    public static boolean isTransient(Throwable failure) {
        return causes(failure)
                .anyMatch(cause -> cause instanceof DataAccessResourceFailureException
                        || cause instanceof TransactionException
                        || cause instanceof SQLTransientException
                        || (cause instanceof SQLException sql
                                && String.valueOf(sql.getSQLState()).matches(TRANSIENT_STATES)));
    }

    /** Java has no exception for it, only the system's words. */
    public static boolean isFullDisk(Throwable failure) {
        return causes(failure)
                .anyMatch(cause -> cause instanceof IOException
                        && String.valueOf(cause.getMessage())
                                .matches("(?s).*(No space left on device|quota exceeded)"));
    }

    /** Whether this JVM ran out of memory. Postgres's driver reports that as a transient failure of the database. */
    public static boolean isOutOfMemory(Throwable failure) {
        return causes(failure).anyMatch(OutOfMemoryError.class::isInstance);
    }

    private static Stream<Throwable> causes(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause).limit(DEEPEST_CAUSE);
    }
}
