package dev.lakedoctor.table.storage;

import static java.net.HttpURLConnection.HTTP_FORBIDDEN;
import static java.net.HttpURLConnection.HTTP_NOT_FOUND;
import static java.net.HttpURLConnection.HTTP_UNAUTHORIZED;

import dev.lakedoctor.core.evidence.Location;
import dev.lakedoctor.core.text.Words;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.fs.UnsupportedFileSystemException;
import org.apache.hadoop.fs.azurebfs.contracts.exceptions.AbfsRestOperationException;
import org.apache.hadoop.security.AccessControlException;

/** Tells denied, missing and unreachable apart, whichever store said it. Each message follows a path and a colon. */
final class StorageFailures {
    private static final int DEEPEST = 20;
    private static final Pattern STATUS = Pattern.compile("\\d{3}");
    private static final String NO_GOOGLE_CREDENTIALS = "default credentials were not found";

    private StorageFailures() {}

    /** A connector could not be set up. A file that it lacked then, such as a key, says nothing of the user's path. */
    static final class NotConnected extends IOException {
        private static final long serialVersionUID = 1;

        NotConnected(IOException cause) {
            super(cause);
        }
    }

    static IOException explain(Location location, Throwable failure) {
        List<Throwable> chain = Stream.<Throwable>iterate(failure, Objects::nonNull, Throwable::getCause)
                .limit(DEEPEST)
                .toList();
        IOException explained = classify(location, chain);
        explained.initCause(failure);
        return explained;
    }

    private static IOException classify(Location location, List<Throwable> chain) {
        String path = location.value();
        String said = chain.stream()
                .flatMap(cause ->
                        Objects.toString(cause.getMessage(), "").lines().limit(1))
                .reduce((outer, inner) -> inner)
                .map(line -> Words.clip(line, 300))
                .orElse(chain.get(0).toString());
        if (has(chain, "UnknownStoreException")) {
            return new FileSystemException(path, null, "no such bucket");
        }
        Optional<String> signIn = signInFailure(location, chain, said);
        if (signIn.isPresent()) {
            return new AccessDeniedException(path, null, signIn.get());
        }
        int status = httpStatus(chain);
        if (status == HTTP_NOT_FOUND && (says(chain, "ContainerNotFound") || says(chain, "FilesystemNotFound"))) {
            return new FileSystemException(path, null, "no such container");
        }
        if (!has(chain, NotConnected.class) && (has(chain, FileNotFoundException.class) || status == HTTP_NOT_FOUND)) {
            return new NoSuchFileException(path);
        }
        if (has(chain, AccessDeniedException.class)
                || has(chain, AccessControlException.class)
                || status == HTTP_UNAUTHORIZED
                || status == HTTP_FORBIDDEN) {
            return new AccessDeniedException(path, null, "lakedoctor needs to list and read it (" + said + ")");
        }
        if (has(chain, ClassNotFoundException.class) || has(chain, UnsupportedFileSystemException.class)) {
            return new FileSystemException(
                    path,
                    null,
                    "Hadoop's connector for " + location.scheme()
                            + ":// is not on the class path; add its jars to LAKEDOCTOR_CLASSPATH (" + said + ")");
        }
        if (has(chain, SocketException.class)
                || has(chain, EOFException.class)
                || has(chain, UnknownHostException.class)
                || has(chain, InterruptedIOException.class)) {
            return new FileSystemException(path, null, "its storage cannot be reached (" + said + ")");
        }
        return new FileSystemException(path, null, "its storage failed (" + said + ")");
    }

    /** What to say if no credential could be had, so that the store itself was never asked. */
    private static Optional<String> signInFailure(Location location, List<Throwable> chain, String said) {
        if (has(chain, "NoAuthWithAWSException")) {
            return Optional.of("no AWS credentials were found; set AWS_PROFILE, or AWS_ACCESS_KEY_ID and"
                    + " AWS_SECRET_ACCESS_KEY, or renew the profile's session with aws sso login");
        }
        if (says(chain, NO_GOOGLE_CREDENTIALS)) {
            return Optional.of("no Google credentials were found; set GOOGLE_APPLICATION_CREDENTIALS, or run gcloud"
                    + " auth application-default login");
        }
        // Google's connector does nothing as it is set up but read its credentials.
        boolean unreadable = location.scheme().equals("gs")
                && has(chain, NotConnected.class)
                && !has(chain, UnsupportedFileSystemException.class);
        if (unreadable || has(chain, "GoogleAuthException")) {
            return Optional.of("the sign-in to Google Cloud failed (" + said + ")");
        }
        if (says(chain, "CredentialUnavailableException")) {
            return Optional.of("no Azure credentials were found; set AZURE_STORAGE_KEY or AZURE_STORAGE_SAS_TOKEN, or"
                    + " AZURE_TENANT_ID, AZURE_CLIENT_ID and AZURE_CLIENT_SECRET, or run az login");
        }
        if (says(chain, "Auth failure: ") || has(chain, "KeyProviderException")) {
            return Optional.of("the sign-in to Azure failed (" + said + ")");
        }
        return Optional.empty();
    }

    /** What Azure or Google answered, or 0. Google's message starts with the status. */
    private static int httpStatus(List<Throwable> chain) {
        for (Throwable cause : chain) {
            String message = Objects.toString(cause.getMessage(), "");
            if (isA(cause, "AbfsRestOperationException")) {
                return ((AbfsRestOperationException) cause).getStatusCode();
            }
            if (isA(cause, "GoogleJsonResponseException")
                    && STATUS.matcher(message).lookingAt()) {
                return Integer.parseInt(message.substring(0, 3));
            }
        }
        return 0;
    }

    private static boolean says(List<Throwable> chain, String words) {
        return chain.stream()
                .anyMatch(cause -> Objects.toString(cause.getMessage(), "").contains(words));
    }

    private static boolean has(List<Throwable> chain, String simpleName) {
        return chain.stream().anyMatch(cause -> isA(cause, simpleName));
    }

    /** By name, since a connector's classes are relocated, or there only at run time, or missing from a cluster. */
    private static boolean isA(Throwable cause, String simpleName) {
        return cause.getClass().getSimpleName().equals(simpleName);
    }

    private static boolean has(List<Throwable> chain, Class<? extends Throwable> type) {
        return chain.stream().anyMatch(type::isInstance);
    }
}
