package dev.lakedoctor.web.api;

import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.core.evidence.PastLimitException;
import dev.lakedoctor.core.internal.masking.Secrets;
import dev.lakedoctor.core.text.Labelled;
import dev.lakedoctor.core.text.Words;
import java.nio.file.InvalidPathException;
import java.sql.SQLException;
import java.util.Collection;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Collectors;
import org.apache.tomcat.util.http.InvalidParameterException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.TypeMismatchException;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatusCode;
import org.springframework.http.ResponseEntity;
import org.springframework.http.converter.HttpMessageNotReadableException;
import org.springframework.validation.FieldError;
import org.springframework.web.ErrorResponseException;
import org.springframework.web.HttpMediaTypeNotSupportedException;
import org.springframework.web.bind.MethodArgumentNotValidException;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RestControllerAdvice;
import org.springframework.web.context.request.WebRequest;
import org.springframework.web.multipart.MaxUploadSizeExceededException;
import org.springframework.web.multipart.MultipartException;
import org.springframework.web.multipart.MultipartFile;
import org.springframework.web.servlet.mvc.method.annotation.ResponseEntityExceptionHandler;
import org.springframework.web.servlet.resource.NoResourceFoundException;
import tools.jackson.core.JacksonException;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.databind.exc.MismatchedInputException;
import tools.jackson.databind.exc.UnrecognizedPropertyException;

/** Answers every failure as RFC 9457 problem details that name the cause. */
@RestControllerAdvice
class Problems extends ResponseEntityExceptionHandler {
    private static final Logger LOG = LoggerFactory.getLogger(Problems.class);

    private static final String FOREIGN_KEY_VIOLATION = "23503";

    private final LimitSettings limits;

    Problems(LimitSettings limits) {
        this.limits = limits;
    }

    @ExceptionHandler
    ResponseEntity<Object> other(Exception failure) {
        Throwable cause = NestedExceptionUtils.getMostSpecificCause(failure);
        if (InfrastructureFailures.isTransient(failure)) {
            LOG.warn("The database did not answer: {}", Secrets.mask(cause.toString()));
            return answer(Problem.UNAVAILABLE, "The database did not answer. Try again shortly.");
        }
        if (cause instanceof SQLException sql && FOREIGN_KEY_VIOLATION.equals(sql.getSQLState())) {
            return answer(Problem.NOT_FOUND, "The item that this request refers to has just been deleted.");
        }
        if (cause instanceof PastLimitException) {
            return answer(Problem.TOO_LARGE, String.valueOf(cause.getMessage()));
        }
        if (cause instanceof BadInputException) {
            return answer(Problem.BAD_REQUEST, String.valueOf(cause.getMessage()));
        }
        if (cause instanceof InvalidPathException path) {
            return answer(Problem.BAD_REQUEST, "'" + path.getInput() + "' cannot be the name of a file.");
        }
        if (InfrastructureFailures.isFullDisk(failure)) {
            return answer(Problem.DISK_FULL, "The disk of the service's spool folder is full. Nothing was stored.");
        }
        if (failure instanceof MultipartException || failure instanceof InvalidParameterException) {
            return answer(Problem.BAD_REQUEST, "The request could not be read: " + cause.getMessage());
        }
        LOG.error("A request failed: {}", Secrets.maskTrace(failure));
        return answer(Problem.DEFECT, "This is a bug in lakedoctor. The service's log has the details.");
    }

    @Override
    protected ResponseEntity<Object> handleMaxUploadSizeExceededException(
            MaxUploadSizeExceededException failure, HttpHeaders headers, HttpStatusCode status, WebRequest request) {
        return answer(limits.uploadTooLarge());
    }

    @Override
    protected ResponseEntity<Object> handleTypeMismatch(
            TypeMismatchException failure, HttpHeaders headers, HttpStatusCode status, WebRequest request) {
        if (UUID.class.equals(failure.getRequiredType())) {
            return answer(Problem.NOT_FOUND, "Nothing has the id '" + failure.getValue() + "'.");
        }
        return answer(Problem.BAD_REQUEST, mismatch(failure));
    }

    @Override
    protected ResponseEntity<Object> handleMethodArgumentNotValid(
            MethodArgumentNotValidException failure, HttpHeaders headers, HttpStatusCode status, WebRequest request) {
        return answer(
                Problem.BAD_REQUEST,
                failure.getFieldErrors().stream().map(Problems::describe).collect(Collectors.joining(" ")));
    }

    @Override
    protected ResponseEntity<Object> handleHttpMessageNotReadable(
            HttpMessageNotReadableException failure, HttpHeaders headers, HttpStatusCode status, WebRequest request) {
        if (failure.getMostSpecificCause() instanceof StreamConstraintsException) {
            return answer(limits.jsonTooLarge());
        }
        String detail = "This route needs a JSON body.";
        if (failure.getMostSpecificCause() instanceof BadInputException refused) {
            detail = String.valueOf(refused.getMessage());
        } else if (failure.getCause() instanceof UnrecognizedPropertyException unknown) {
            detail = "There is no field '" + unknown.getPropertyName() + "'. The fields are "
                    + unknown.getKnownPropertyIds().stream()
                            .map(String::valueOf)
                            .sorted()
                            .collect(Collectors.joining(", "))
                    + ".";
        } else if (failure.getCause() instanceof JacksonException json) {
            String field = json.getPath().stream()
                    .map(JacksonException.Reference::getPropertyName)
                    .filter(Objects::nonNull)
                    .collect(Collectors.joining("."));
            detail = (field.isEmpty() ? "The body" : "The field '" + field + "'") + " cannot be read: "
                    + (json instanceof MismatchedInputException wrong && wrong.getTargetType() != null
                            ? "it must be " + shape(wrong.getTargetType()) + "."
                            : Words.clip(json.getOriginalMessage().replaceFirst(" \\(start marker.*", ""), 300));
        }
        return answer(Problem.BAD_REQUEST, detail);
    }

    @Override
    protected ResponseEntity<Object> handleHttpMediaTypeNotSupported(
            HttpMediaTypeNotSupportedException failure,
            HttpHeaders headers,
            HttpStatusCode status,
            WebRequest request) {
        return answer(
                Problem.UNSUPPORTED_BODY,
                "Send JSON with the header 'Content-Type: application/json', or for an analysis upload files, as in: curl -F file=@eventlog");
    }

    @Override
    protected ResponseEntity<Object> handleNoResourceFoundException(
            NoResourceFoundException failure, HttpHeaders headers, HttpStatusCode status, WebRequest request) {
        return answer(Problem.NOT_FOUND, "There is no such route. /v3/api-docs lists them.");
    }

    private static String shape(Class<?> type) {
        if (type.isEnum() && Labelled.class.isAssignableFrom(type)) {
            return "one of " + String.join(", ", Labels.of(type.asSubclass(Labelled.class)));
        }
        if (Collection.class.isAssignableFrom(type)) {
            return "an array";
        }
        if (type == Integer.class) {
            return "a whole number";
        }
        if (Number.class.isAssignableFrom(type)) {
            return "a number";
        }
        return type == Boolean.class ? "true or false" : type == String.class ? "a string" : "an object";
    }

    private static String describe(FieldError error) {
        return error.contains(TypeMismatchException.class)
                ? mismatch(error.unwrap(TypeMismatchException.class))
                : error.getField() + ": " + error.getDefaultMessage();
    }

    private static String mismatch(TypeMismatchException failure) {
        if (Integer.class.equals(failure.getRequiredType()) && failure.getValue() instanceof String text) {
            return failure.getPropertyName() + " must be a whole number, not '" + text + "'.";
        }
        return failure.getMostSpecificCause() instanceof BadInputException refused
                ? "A value (field " + failure.getPropertyName() + ") cannot be used: " + refused.getMessage()
                : failure.getPropertyName() + " cannot be "
                        + (failure.getValue() instanceof MultipartFile ? "a file." : "'" + failure.getValue() + "'.");
    }

    private static ResponseEntity<Object> answer(Problem problem, String detail) {
        return answer(problem.because(detail));
    }

    private static ResponseEntity<Object> answer(ErrorResponseException refusal) {
        return new ResponseEntity<>(refusal.getBody(), refusal.getHeaders(), refusal.getStatusCode());
    }
}
