package dev.lakedoctor.table.catalog.hive;

import dev.lakedoctor.table.catalog.TableCatalogSettings;
import dev.lakedoctor.table.storage.HadoopSettings;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.security.PrivilegedExceptionAction;
import java.util.Map;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.SSLSocketFactory;
import javax.security.sasl.Sasl;
import org.apache.hadoop.security.SecurityUtil;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.thrift.transport.TSaslClientTransport;
import org.apache.thrift.transport.TSocket;
import org.apache.thrift.transport.TTransport;
import org.apache.thrift.transport.TTransportException;

/** Opens a connection to a metastore, with TLS and Kerberos where the settings ask for them. */
final class MetastoreTransport {
    /** Every level of {@code hadoop.rpc.protection}, strongest first, so that the server's own setting decides. */
    private static final Map<String, String> SASL =
            Map.of(Sasl.QOP, "auth-conf,auth-int,auth", Sasl.SERVER_AUTH, "true");

    private MetastoreTransport() {}

    static TTransport open(URI server, TableCatalogSettings settings) throws IOException {
        String address = server.getAuthority();
        String host = address.substring(0, address.lastIndexOf(':'));
        int port = Integer.parseInt(address.substring(host.length() + 1));
        int millis = (int) settings.patience().toMillis();
        Socket socket = new Socket();
        try {
            socket.connect(new InetSocketAddress(host, port), millis);
            socket.setSoTimeout(millis);
            TSocket plain = new TSocket(settings.tls() ? withTls(socket, host, port) : socket);
            plain.setSocketTimeout(millis);
            String principal = settings.kerberosPrincipal();
            return principal == null ? plain : withKerberos(plain, SecurityUtil.getServerPrincipal(principal, host));
        } catch (IOException | TTransportException | RuntimeException failure) {
            socket.close();
            throw new IOException("no connection could be made to " + server, failure);
        }
    }

    private static Socket withTls(Socket socket, String host, int port) throws IOException {
        SSLSocket secure =
                (SSLSocket) ((SSLSocketFactory) SSLSocketFactory.getDefault()).createSocket(socket, host, port, true);
        SSLParameters parameters = secure.getSSLParameters();
        parameters.setEndpointIdentificationAlgorithm("HTTPS");
        secure.setSSLParameters(parameters);
        secure.startHandshake();
        return secure;
    }

    private static TTransport withKerberos(TTransport plain, String principal) throws IOException {
        String[] parts = principal.split("[/@]", -1);
        if (parts.length != 3) {
            throw new IOException("kerberos-principal must read like hive/_HOST@EXAMPLE.COM");
        }
        UserGroupInformation user = HadoopSettings.kerberosUser(System.getenv());
        try {
            return user.doAs((PrivilegedExceptionAction<TTransport>) () -> {
                TTransport sasl = new TSaslClientTransport("GSSAPI", null, parts[0], parts[1], SASL, null, plain);
                sasl.open();
                return sasl;
            });
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
            throw new IOException(stopped);
        }
    }
}
