"""The credentials that providers mark with a prefix.

A row holds a name, its prefixes, what may follow, and the least length of that. The length is about three
quarters of today's, since providers change it. Where prefixes overlap, the longest is tried first.
"""

from typing import NamedTuple

_HEX = "0-9a-fA-F"
_UUID = "0-9a-fA-F-"
_CAPITALS = "A-Z0-9"
_PLAIN = "A-Za-z0-9"
_WORD = "A-Za-z0-9_-"
_DOTTED = "A-Za-z0-9_.=-"
_BASE64 = "A-Za-z0-9_+/=-"
_ANY = "A-Za-z0-9_+/=.:-"
_PATH = "A-Za-z0-9_/@-"


class Format(NamedTuple):
    label: str
    prefixes: str  # separated by spaces
    alphabet: str
    length: int
    is_url: bool = False  # the prefix is an address, and stays


def _webhook(label: str, addresses: str, length: int) -> Format:
    return Format(f"the secret of {label} webhook", addresses, _PATH, length, is_url=True)


FORMATS = (
    # AI
    Format("an Anthropic key", "sk-ant-", _WORD, 24),
    Format("an OpenAI key", "sk-proj- sk-svcacct- sk-admin- sk-None-", _WORD, 20),
    Format("an OpenRouter key", "sk-or-", _WORD, 24),
    Format("a Langfuse secret key", "sk-lf-", _WORD, 24),
    Format("an API key in OpenAI's form", "sk-", _WORD, 20),
    Format("a Hugging Face token", "hf_ api_org_", _PLAIN, 26),
    Format("a Groq key", "gsk_", _WORD, 32),
    Format("an xAI key", "xai-", _WORD, 40),
    Format("a Perplexity key", "pplx-", _WORD, 32),
    Format("a Replicate token", "r8_", _WORD, 28),
    Format("an NVIDIA key", "nvapi-", _WORD, 40),
    Format("a Cerebras key", "csk-", _WORD, 32),
    Format("a Fireworks key", "fw_", _PLAIN, 20),
    Format("a Together AI key", "tgp_v1_", _WORD, 30),
    Format("an Anyscale key", "esecret_", _WORD, 20),
    Format("a Pinecone key", "pcsk_ pckey_", _WORD, 30),
    Format("a LangSmith key", "lsv2_pt_ lsv2_sk_ ls__", _WORD, 24),
    Format("a Tavily key", "tvly-", _WORD, 24),
    Format("a Firecrawl key", "fc-", _HEX, 32),
    Format("a Jina key", "jina_", _WORD, 40),
    Format("a Voyage AI key", "pa-", _WORD, 40),
    Format("a LlamaCloud key", "llx-", _WORD, 36),
    Format("a RunPod key", "rpa_", _PLAIN, 32),
    Format("a Weights & Biases key", "wandb_v1_", _WORD, 40),
    Format("an E2B key", "e2b_", _HEX, 32),
    Format("a Context7 key", "ctx7sk-", _WORD, 24),
    Format("an Amazon Bedrock key", "ABSK bedrock-api-key-", _BASE64, 60),
    # Cloud and hosting
    Format("an AWS access key", "AKIA ASIA ABIA ACCA", _CAPITALS, 16),
    Format("an AWS session token", "IQoJb3JpZ2lu FwoGZXIvYXdz FQoGZXIvYXdz", _BASE64, 60),
    Format("an AWS AppSync key", "da2-", _PLAIN, 26),
    Format("an Amazon MWS token", "amzn.mws.", _UUID, 36),
    Format("a Google API key", "AIza", _WORD, 28),
    Format("a Google OAuth client secret", "GOCSPX-", _WORD, 20),
    Format("a Google OAuth access token", "ya29.", _DOTTED, 24),
    Format("a Google OAuth refresh token", "1//0", _WORD, 32),
    Format("an Alibaba Cloud access key", "LTAI", _PLAIN, 12),
    Format("a Tencent Cloud secret id", "AKID", _PLAIN, 28),
    Format("a Yandex Cloud key", "AQVN y0_", _WORD, 32),
    Format("a DigitalOcean token", "dop_v1_ doo_v1_ dor_v1_", _WORD, 40),
    Format("a Heroku key", "HRKU-", _WORD, 30),
    Format("a Fly.io token", "fo1_ fm1a_ fm1r_ fm2_", _BASE64, 32),
    Format("a Netlify token", "nfp_ nfc_ nfo_ nfu_", _WORD, 28),
    Format("a Vercel token", "vcp_ vci_ vca_ vcr_ vck_ vercel_blob_rw_", _WORD, 20),
    Format("a Render key", "rnd_", _PLAIN, 22),
    Format("a Cloudflare token", "cfut_ cfat_ cfk_", _WORD, 32),
    Format("a Cloudflare Origin CA key", "v1.0-", _UUID, 100),
    Format("a Scalingo token", "tk-us-", _WORD, 36),
    Format("a Deno Deploy token", "ddp_ ddo_", _PLAIN, 28),
    Format("an OpenShift token", "sha256~", _WORD, 36),
    Format("a Tailscale key", "tskey-", _WORD, 20),
    Format("a Pulumi token", "pul-", _PLAIN, 32),
    Format("an Akamai token", "akab-", _WORD, 28),
    # Databases
    Format("a Supabase token", "sbp_ sb_secret_", _WORD, 22),
    Format("a PlanetScale credential", "pscale_tkn_ pscale_pw_ pscale_oauth_", _DOTTED, 24),
    Format("a Neon credential", "napi_ npg_", _PLAIN, 12),
    Format("an Aiven password", "AVNS_", _WORD, 14),
    Format("a Databricks token", "dapi dose", _UUID, 32),
    Format("a MongoDB Atlas secret", "mdb_sa_sk_", _WORD, 28),
    Format("a DataStax Astra token", "AstraCS:", _ANY, 40),
    Format("a CockroachDB key", "CCDB1_", _WORD, 40),
    Format("a Xata key", "xau_", _PLAIN, 26),
    Format("a dbt Cloud token", "dbtc_ dbtu_", _WORD, 32),
    Format("a Prefect key", "pnu_ pnb_", _PLAIN, 28),
    # Secret stores and identity
    Format("a HashiCorp Vault token", "hvs. hvb. hvr.", _WORD, 20),
    Format("a Doppler token", "dp.pt. dp.st. dp.sa. dp.ct. dp.scim. dp.audit.", _DOTTED, 30),
    Format("a 1Password service account token", "ops_eyJ", _BASE64, 40),
    Format("an age secret key", "AGE-SECRET-KEY-1", _CAPITALS, 44),
    Format("an Ory key", "ory_pat_ ory_wak_ ory_at_ ory_rt_ ory_st_", _DOTTED, 24),
    Format("a Stytch secret", "secret-live- secret-test-", _BASE64, 28),
    # Code hosting and CI
    Format("a GitHub token", "ghp_ gho_ ghu_ ghr_", _PLAIN, 20),
    Format("a GitHub app token", "ghs_", _DOTTED, 20),
    Format("a GitHub fine-grained token", "github_pat_", _WORD, 30),
    Format("a GitLab access token", "glpat-", _DOTTED, 16),
    Format("a GitLab deploy token", "gldt-", _DOTTED, 16),
    Format("a GitLab runner token", "glrt- glrtr- GR1348941", _DOTTED, 16),
    Format("a GitLab CI token", "glcbt- glptt-", _DOTTED, 16),
    Format("a GitLab application secret", "gloas-", _DOTTED, 32),
    Format("a GitLab service token", "glft- glimt- glagent- glsoat- glffct- glwt-", _DOTTED, 16),
    Format("a Bitbucket credential", "ATBB BBDC-", _BASE64, 24),
    Format("a Sourcegraph token", "sgp_", _WORD, 32),
    Format("a CircleCI token", "CCIPAT_ CCIPRJ_", _WORD, 32),
    Format("a Buildkite token", "bkua_ bkct_ bkaa_", _DOTTED, 32),
    Format("a SonarQube token", "squ_ sqp_ sqa_", _PLAIN, 32),
    Format("a Snyk token", "snyk_uat. snyk_sat.", _DOTTED, 32),
    Format("an Octopus Deploy key", "API-", _CAPITALS, 26),
    Format("an Infracost key", "ico-", _PLAIN, 32),
    # Package registries
    Format("an npm token", "npm_", _PLAIN, 26),
    Format("a PyPI token", "pypi-", _WORD, 40),
    Format("a RubyGems key", "rubygems_", _PLAIN, 36),
    Format("a NuGet key", "oy2", _PLAIN, 40),
    Format("a crates.io token", "cio", _PLAIN, 32),
    Format("a Docker Hub token", "dckr_pat_ dckr_oat_", _WORD, 20),
    Format("a JFrog Artifactory token", "AKCp cmVmdGtu", _PLAIN, 44),
    Format("a Clojars token", "CLOJARS_", _PLAIN, 44),
    Format("a JSR token", "jsrp_ jsrw_", _PLAIN, 28),
    # Payment and commerce
    Format("a Stripe secret key", "sk_live_ sk_test_ sk_prod_ sk_org_", _WORD, 16),
    Format("a Stripe restricted key", "rk_live_ rk_test_ rk_prod_", _WORD, 16),
    Format("a webhook signing secret", "whsec_", _BASE64, 22),
    Format("a Square access token", "sq0atp- EAAA", _BASE64, 20),
    Format("a Square application secret", "sq0csp-", _WORD, 30),
    Format("a Braintree token", "access_token$production$ access_token$sandbox$", "a-z0-9$", 32),
    Format("a PayPal access token", "A21AA", _WORD, 60),
    Format("a Razorpay key", "rzp_live_ rzp_test_", _PLAIN, 14),
    Format("a Paddle key", "pdl_live_apikey_ pdl_sdbx_apikey_", _WORD, 32),
    Format("a Flutterwave secret key", "FLWSECK- FLWSECK_TEST-", _WORD, 12),
    Format("a Plaid access token", "access-production- access-development- access-sandbox-", _UUID, 32),
    Format("a Mercado Pago token", "APP_USR-", _WORD, 44),
    Format("a Polar token", "polar_oat_ polar_pat_", _WORD, 30),
    Format("a Shopify token", "shpat_ shpca_ shppa_ shpss_ shpua_", _PLAIN, 24),
    Format("a WooCommerce secret", "cs_", _HEX, 40),
    Format("a Shippo token", "shippo_live_ shippo_test_", _PLAIN, 30),
    Format("an EasyPost key", "EZAK EZTK", _PLAIN, 40),
    Format("a Duffel token", "duffel_live_ duffel_test_", _BASE64, 32),
    # Chat, mail and social
    Format("a Slack token", "xoxb- xoxp- xoxa- xoxr- xoxs- xoxo- xoxc-", _WORD, 16),
    Format("a Slack app token", "xapp-", _WORD, 24),
    Format("a Slack refresh token", "xoxe- xoxe.xoxp- xoxe.xoxb-", _WORD, 24),
    Format("a Slack session cookie", "xoxd-", "A-Za-z0-9%+/=", 32),
    Format("a SendGrid key", "SG.", _DOTTED, 40),
    Format("a Mailgun key", "key-", _PLAIN, 32),
    Format("a Brevo key", "xkeysib- xsmtpsib-", _WORD, 48),
    Format("a Resend key", "re_", "A-Za-z0-9_", 28),
    Format("a MailerSend token", "mlsn.", _PLAIN, 40),
    Format("a Meta access token", "EAA", _PLAIN, 70),
    Format("a Matrix access token", "syt_", _WORD, 26),
    # Project tools
    Format("an Atlassian token", "ATATT ATCTT ATOA", _BASE64, 40),
    Format("a Trello token", "ATTA", _PLAIN, 60),
    Format("a Linear key", "lin_api_ lin_oauth_", _WORD, 28),
    Format("a Notion token", "ntn_", _WORD, 32),
    Format("a Notion integration secret", "secret_", _PLAIN, 36),
    Format("a Figma token", "figd_ figu_ figr_", _WORD, 28),
    Format("a HubSpot token", "pat-na1- pat-na2- pat-eu1-", _WORD, 28),
    Format("a Postman key", "PMAK-", _WORD, 40),
    Format("a Dropbox token", "sl.", _DOTTED, 100),
    Format("a Contentful token", "CFPAT-", _WORD, 32),
    Format("a Typeform token", "tfp_", _DOTTED, 40),
    Format("a ReadMe key", "rdme_", _PLAIN, 50),
    Format("a Frame.io token", "fio-u-", _BASE64, 48),
    Format("an Adobe client secret", "p8e-", _WORD, 28),
    Format("an Apify token", "apify_api_", _WORD, 28),
    Format("a Mapbox secret token", "sk.eyJ", _DOTTED, 40),
    # Monitoring
    Format("a Sentry token", "sntrys_ sntryu_ sntrya_ sntryi_", _BASE64, 40),
    Format("a Grafana token", "glsa_ glc_ eyJrIjoi", _BASE64, 28),
    Format("a New Relic key", "NRAK- NRII- NRIQ- NRAA- NRRA-", _WORD, 20),
    Format("a Dynatrace token", "dt0c01. dt0s01. dt0s02. dt0s16.", _DOTTED, 60),
    Format("a PostHog personal key", "phx_ phs_", _PLAIN, 32),
    Format("a Honeycomb key", "hcaik_ hcxik_ hcamk_ hcxmk_", _PLAIN, 24),
    Format("an Axiom token", "xaat- xapt-", _UUID, 36),
    # Webhooks
    _webhook("a Slack", "hooks.slack.com/services/ hooks.slack.com/workflows/ hooks.slack.com/triggers/", 24),
    _webhook("a Discord", "discord.com/api/webhooks/ discordapp.com/api/webhooks/ discord.com/api/v10/webhooks/", 40),
    _webhook("a Microsoft Teams", "webhook.office.com/webhookb2/ outlook.office.com/webhook/", 40),
    _webhook("a Zapier", "hooks.zapier.com/hooks/catch/", 10),
    _webhook("a Feishu", "open.feishu.cn/open-apis/bot/v2/hook/ open.larksuite.com/open-apis/bot/v2/hook/", 24),
    _webhook("a Netlify", "api.netlify.com/build_hooks/", 20),
    _webhook("a Vercel", "api.vercel.com/v1/integrations/deploy/", 24),
)
