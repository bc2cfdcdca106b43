package dev.lakedoctor.core.phase;

import dev.lakedoctor.core.facts.Phase;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Stages that one thread of the driver asked for, in order: those of one statement, of one asynchronous service, or
 * all the rest. Only within a lane does a stage say anything about the next.
 */
final class Lane {
    final @Nullable Statement statement;
    final boolean async;

    /** The service that Hudi's scheduler pool for this lane is named after. */
    final @Nullable Phase poolService;

    final List<Work> stages = new ArrayList<>();
    final List<OperationDraft> operations = new ArrayList<>();

    Lane(@Nullable Statement statement, boolean async, @Nullable Phase poolService) {
        this.statement = statement;
        this.async = async;
        this.poolService = poolService;
    }

    /** Whether it is a statement that writes rows, and not a procedure. */
    boolean isWrite() {
        return statement != null && statement.isWrite();
    }

    boolean isOtherFormat() {
        return statement != null && !statement.isHudi();
    }
}
