package dev.lakedoctor.table.storage;

import com.azure.core.credential.AccessToken;
import com.azure.core.credential.TokenCredential;
import com.azure.core.credential.TokenRequestContext;
import com.azure.identity.DefaultAzureCredentialBuilder;
import java.time.Instant;
import java.util.Date;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.azurebfs.extensions.CustomTokenProviderAdaptee;

/** Gives ABFS the tokens of Azure's default credential: a service principal, a workload or managed identity, or az. */
final class AzureIdentity implements CustomTokenProviderAdaptee {
    private final TokenCredential credential = new DefaultAzureCredentialBuilder()
            .httpClient(new AzureHttpClient())
            .build();
    private volatile Instant expiry = Instant.EPOCH;

    @Override
    public void initialize(Configuration configuration, String account) {}

    @Override
    public String getAccessToken() {
        AccessToken token =
                credential.getTokenSync(new TokenRequestContext().addScopes("https://storage.azure.com/.default"));
        expiry = token.getExpiresAt().toInstant();
        return token.getToken();
    }

    @Override
    public Date getExpiryTime() {
        return Date.from(expiry);
    }
}
