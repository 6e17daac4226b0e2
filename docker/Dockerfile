FROM node:22-bookworm-slim AS build
WORKDIR /source
COPY . .
RUN npm ci --ignore-scripts && npm pack --pack-destination /tmp

FROM node:22-bookworm-slim
RUN apt-get update \
  && apt-get install -y --no-install-recommends ca-certificates chromium-headless-shell \
    fonts-liberation fonts-noto-core fonts-noto-cjk fonts-noto-color-emoji \
  && rm -rf /var/lib/apt/lists/*
RUN --mount=from=build,source=/tmp,target=/built npm install --global /built/pagekin-*.tgz && npm cache clean --force
RUN mkdir /data && chown node /data
USER node
# Docker's default profile forbids what Chromium's sandbox needs, so the container is the only wall around pages.
ENV PAGEKIN_DATA=/data PAGEKIN_HOST=0.0.0.0 PAGEKIN_NO_SANDBOX=true PAGEKIN_LOG_LEVEL=info
EXPOSE 3000
ENTRYPOINT ["pagekin"]
CMD ["serve"]
