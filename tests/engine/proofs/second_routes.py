"""For each stage with algebra, a route other than its author's, in other notation."""

ROUTES = {
    "regret-is-gap-times-pulls": {
        "split": ["= mu1 - (T mu1 - B Delta + W)/T", "= B Delta/T - W/T"],
        "expect": ["= Δ E[B]/T − E[W]/T", "E[W] = 0", "= mΔ/T"],
    },
    "bias-and-variance": {
        "split": ["= E[Y^2] - 2 mu E[Y] + mu^2", "= s^2 + m^2 - 2 mu m + mu^2"],
        "mean": [r"= \frac{1}{n^2}\sum_{i=1}^n \mathbb{E}[(X_i - \mu)^2]", r"= \frac{\sigma^2}{n}"],
    },
    "tail-bound": {
        "tail": [
            "= 2 P(xbar > mu + eps)",
            "= 2(1 - Phi(eps/sqrt(sigma^2/n)))",
            "<= 2e^(-(n eps^2)/(2 sigma^2))",
        ],
    },
    "sample-size": {
        "solve": ["2/δ ≤ exp(nε²/(2σ²))", "ln(2/δ) ≤ nε²/(2σ²)", "⇔ 2σ²(ln 2 − ln δ)/ε² ≤ n"],
        "confidence": ["P(|x̄ − μ| > ε) ≤ 2exp(−nε²/(2σ²)) ≤ δ", "≥ 1 − δ"],
    },
    "etc-regret": {
        "wrong": [
            "D = xbar2 - xbar1",
            "Var(D) = sigma^2/N + sigma^2/N",
            "P(D > 0)",
            "= 1 - Phi(Delta sqrt(N)/(sigma sqrt 2))",
        ],
        "regret": [
            "let q = Phi(-Delta sqrt(N/2)/sigma)",
            "E[B] = N + (T - 2N) P(xbar2 > xbar1)",
            "= N(1 - q) + (T - N) q",
            "= Delta (N + (T - 2N) q)/T",
        ],
    },
    "gap-bound": {
        "bound": ["≤ NΔ/T + (1 − 2N/T)Δ e^(−NΔ²/(4σ²))", "≤ N/T + Δ e^(−NΔ²/(4σ²))"],
    },
    "worst-gap": {
        "peak": [
            "d/dDelta ln(f(Delta)) = 1/Delta - N Delta/(2 sigma^2)",
            "= 0",
            "Delta^2 = 2 sigma^2/N",
            "Delta* = sqrt(2 sigma^2/N)",
        ],
        "uniform": [
            "Delta exp(-N Delta^2/(4 sigma^2)) <= sigma sqrt(2/N) e^(-1/2)",
            "let C = sqrt(2/e)",
            "<= N/T + C sigma/sqrt(N)",
        ],
    },
    "best-exploration": {
        "best": [
            "1/T = C sigma/(2 N sqrt(N))",
            r"N^* = \left(\frac{C^2\sigma^2T^2}{4}\right)^{1/3}",
        ],
        "rate": [
            "= (C sigma/2)^(2/3) T^(-1/3) + 2^(1/3) (C sigma)^(2/3) T^(-1/3)",
            "= 3 (C^2 sigma^2/(4T))^(1/3)",
        ],
    },
    "shrinkage-risk": {
        "risk": ["= α²E[x̄²] − 2αμE[x̄] + μ²", "= α²(v + μ²) − 2αμ² + μ²"],
    },
    "where-shrinkage-wins": {
        "solve": [
            "1 - alpha > 0",
            "(1 - alpha)^2 mu^2 < v - alpha^2 v",
            "mu^2 < v (1 - alpha^2)/(1 - alpha)^2",
            "|mu| < sqrt(v (1 + alpha)/(1 - alpha))",
        ],
        "every-alpha": ["< (1 - alpha) mu^2 + alpha v", "<= v"],
    },
    "shrinkage-on-the-line": {
        "mean": ["= E[xbar^2] - mu^2", "= sigma^2/n"],
        "shrunk": ["= mu^2 (alpha - 1)^2 + alpha^2 sigma^2/n", r"\to \infty"],
    },
    "shrinkage-on-an-interval": {
        "maximum": [
            "at mu = 1",
            "= Bias[alpha xbar]^2 + Var[alpha xbar]",
            "= (alpha-1)^2 mu^2 + alpha^2 v <= (alpha-1)^2 + alpha^2 v",
        ],
        "range": ["(1 + v) alpha^2 - 2 alpha + 1 - v < 0", "alpha in (max(0, (1 - v)/(1 + v)), 1)"],
        "best": ["= (1 + v)(alpha - 1/(1 + v))^2 + v/(1 + v)", "alpha = n/(n + sigma^2)"],
        "value": ["= (v/(1 + v))^2 + v/(1 + v)^2", "= sigma^2/(n + sigma^2)"],
    },
    "posterior-mean": {
        "expand": ["= c^2 - 2 c E[mu] + E[mu^2]", "= c^2 - 2 c m + m^2 + s^2"],
        "best": [">= s^2", "c - m = 0", "c = m"],
    },
    "normal-posterior": {
        "mean": ["(mu - nu)/tau^2 = (xbar - mu)/v", "mu = (nu/tau^2 + xbar/v)/(1/tau^2 + 1/v)"],
        "variance": [
            "= (mu - m)((mu + m - 2 nu)/tau^2 + (mu + m - 2 xbar)/v)",
            "= (mu - m)^2 (v + tau^2)/(v tau^2)",
        ],
        "risk": ["= E[Var[mu | xbar]]", "= 1/(1/tau^2 + n/sigma^2)"],
    },
    "mean-is-minimax": {
        "ceiling": ["= E[xbar^2 | mu] - mu^2", "= sigma^2/n"],
        "recipe": ["R_max ≥ R_avg ≥ R_Bayes", "= 1/(1/τ² + n/σ²)"],
        "floor": ["= v - v^2/(v + tau^2)", "→ σ²/n"],
    },
    "any-distribution": {
        "ceiling": ["= Var(X_1 + ... + X_n)/n^2", "<= n sigma^2/n^2", "s = sigma"],
    },
    "beta-rule": {
        "posterior": [
            "= p^k p^(a - 1) (1 - p)^(n - k + b - 1)",
            "= (1 - p)^(n - k + b - 1) p^(k + a - 1)",
        ],
        "mean": ["= 1 - (b + n - k)/(a + k + b + n - k)", "= (a + k)/(a + b + n)"],
        "risk": [
            "let M = n + a + b",
            "= (E[k^2] + 2 (a - M p) E[k] + (a - M p)^2)/M^2",
            "= (np(1-p) + (np + a - M p)^2)/M^2",
        ],
        "bayes-risk": ["= E[Var[p | k]]", "= a b/((a + b + n)(a + b)(a + b + 1))"],
    },
    "minimax-coin": {
        "ceiling": ["= (1/4 - (p - 1/2)^2)/n", "<= 0.25/n", "p = 0.5"],
        "floor": ["= sqrt(n)/(4 (sqrt(n) + 1)(n + sqrt(n)))", "= (1/(2 + 2 sqrt(n)))^2"],
        "rate": ["= (sqrt(n) + 1)^2/n", "<= (2 sqrt(n))^2/n", "= 4"],
        "flat": [
            "= E[(k - n p + sqrt(n)(1/2 - p))^2]/(n + sqrt(n))^2",
            "= (Var[k] + n (1/2 - p)^2)/(n + sqrt(n))^2",
            "= n/(4 (n + sqrt(n))^2)",
        ],
    },
}
