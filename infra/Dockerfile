# From the repository's root: docker build -f infra/Dockerfile -t tokentab .
FROM node:24-slim AS build
WORKDIR /source
COPY . .
RUN npm run build

# It holds no Postgres, so it needs DATABASE_URL.
FROM node:24-slim
WORKDIR /app
COPY --from=build /source/package.json /source/schema.graphql ./
COPY --from=build /source/prisma/migrations prisma/migrations
COPY --from=build /source/dist dist
RUN install -d -o node -g node -m 700 /data
USER node
ENV NODE_ENV=production HOST=0.0.0.0 DATA_DIR=/data
VOLUME /data
EXPOSE 4317 4318
HEALTHCHECK --interval=5s --start-period=60s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT || 4318}/health/ready`).then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["node", "dist/node/tokentab.js"]
CMD ["serve"]
