//! The MCP methods.

use std::sync::{
    Arc, OnceLock,
    atomic::{AtomicU64, Ordering},
};

use rmcp::{
    ErrorData, RoleServer, ServerHandler,
    model::{
        CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, DiscoverResult,
        ElicitResult, GetPromptRequestParams, GetPromptResponse, Implementation,
        InitializeRequestParams, InitializeResult, ListPromptsResult, ListToolsResult,
        PaginatedRequestParams, ServerCapabilities, ServerConfig, SubscriptionFilter, Tool,
        ToolAnnotations,
    },
    service::{RequestContext, SubscriptionContext},
};
use tabwarden_runtime::{Answer, Connection, Status};
use tokio::time::Instant;
use tokio_util::sync::CancellationToken;

use super::{
    Tenant,
    approval::{self, Channel},
    call::{self, Event, Request, RunningCall},
    instructions,
    order::Turn,
    parked::ParkedCall,
    prompt,
};

type Reply<T> = Result<T, ErrorData>;

/// Serves one connection, or one request of the stateless revision.
pub struct Handler {
    tenant: Arc<Tenant>,
    /// Unset for a stateless request, which goes to its key's default session.
    connection: OnceLock<Connection>,
    closed: CancellationToken,
}

impl Handler {
    pub fn for_http(tenant: Arc<Tenant>) -> Self {
        Self {
            tenant,
            connection: OnceLock::new(),
            closed: CancellationToken::new(),
        }
    }

    /// Its default session lasts as long as the process.
    pub fn for_stdio(tenant: Arc<Tenant>) -> Self {
        let connection = Connection {
            id: "stdio".into(),
            expires: false,
        }
        .into();
        Self {
            tenant,
            connection,
            closed: CancellationToken::new(),
        }
    }

    /// Kept out of `get_info`, which rmcp also calls for ordinary requests.
    fn instructions(&self) -> String {
        let Tenant {
            host, principal, ..
        } = &*self.tenant;
        let is_shared = self.connection.get().is_none();
        instructions::text(&host.tools(principal), is_shared)
    }

    async fn start(
        &self,
        request: &Request,
        approved: Option<tabwarden_runtime::Question>,
        arrived: Instant,
    ) -> Result<RunningCall, String> {
        let stateless = || Connection {
            id: "stateless".into(),
            expires: true,
        };
        let connection = self.connection.get().cloned().unwrap_or_else(stateless);
        let running =
            RunningCall::start(&self.tenant, connection, request, approved, arrived.into()).await?;
        self.tenant.parked.withdraw_questions(request);
        Ok(running)
    }

    /// Runs a call until its result, or until a question that only a retry can answer.
    async fn drive(
        &self,
        request: Request,
        started: Result<RunningCall, String>,
        context: &RequestContext<RoleServer>,
    ) -> Reply<CallToolResponse> {
        let mut running = match started {
            Ok(running) => running,
            Err(reason) => {
                return Ok(CallToolResult::error(vec![ContentBlock::text(reason)]).into());
            }
        };
        loop {
            let asking = match running.next(context).await {
                Event::Asks(asking) => asking,
                Event::Ended(outcome) if outcome.status == Status::UnknownTool => {
                    return Err(ErrorData::invalid_params(call::text(&outcome), None));
                }
                Event::Ended(outcome) => return Ok(call::result(outcome).into()),
            };
            match approval::channel(context) {
                Channel::None => {
                    _ = asking.reply.send(Answer::Unavailable(Some(
                        "the client does not offer elicitation".into(),
                    )));
                }
                Channel::Elicitation => approval::elicit(asking, context).await,
                Channel::Retry => {
                    let question = asking.question.clone();
                    let state =
                        self.tenant
                            .parked
                            .park(request, running, asking)
                            .map_err(|error| {
                                ErrorData::internal_error(
                                    format!("The system returned no random bytes: {error}"),
                                    None,
                                )
                            })?;
                    return Ok(approval::input_required(&question, state).into());
                }
            }
        }
    }

    async fn resume(
        &self,
        request: Request,
        state: &str,
        result: Option<ElicitResult>,
        context: &RequestContext<RoleServer>,
    ) -> Reply<CallToolResponse> {
        let Some(ParkedCall {
            mut running,
            question,
            reply,
            deadline,
            ..
        }) = self.tenant.parked.resume(state, &request)
        else {
            let message = "This requestState is unknown, used, expired or for another call, so it approves \
                nothing. Call the tool again without it.";
            return Err(ErrorData::invalid_params(message, None));
        };
        let answer = (result.map(|result| approval::answer(&result, &question)))
            .unwrap_or_else(|| Answer::Unavailable(Some("the retry carried no answer".into())));
        if let Some(reply) = reply {
            _ = reply.send(answer);
        } else if let Event::Ended(outcome) = running.next(context).await {
            // The question was withdrawn. Starting again replays nothing only if nothing ran.
            if outcome.ran || !answer.approves() || Instant::now() > deadline {
                return Ok(call::result(outcome).into());
            }
            let again = self.start(&request, Some(question), Instant::now()).await;
            return self.drive(request, again, context).await;
        }
        self.drive(request, Ok(running), context).await
    }
}

impl Drop for Handler {
    fn drop(&mut self) {
        self.closed.cancel();
        if let Some(connection) = self.connection.get() {
            self.tenant
                .host
                .disconnect(&self.tenant.principal, connection);
        }
    }
}

impl ServerHandler for Handler {
    fn get_info(&self) -> ServerConfig {
        let capabilities = ServerCapabilities::builder()
            .enable_prompts()
            .enable_tools()
            .enable_tool_list_changed()
            .build();
        ServerConfig::new(capabilities)
            .with_server_info(Implementation::new("tabwarden", env!("CARGO_PKG_VERSION")))
    }

    async fn discover(&self, _: RequestContext<RoleServer>) -> Reply<DiscoverResult> {
        Ok(DiscoverResult::from_server_info(
            self.supported_protocol_versions().into_owned(),
            self.get_info().with_instructions(self.instructions()),
        ))
    }

    async fn initialize(
        &self,
        request: InitializeRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Reply<InitializeResult> {
        static CONNECTIONS: AtomicU64 = AtomicU64::new(1);
        self.connection.get_or_init(|| Connection {
            id: format!("http-{}", CONNECTIONS.fetch_add(1, Ordering::Relaxed)),
            expires: true,
        });
        let result = self
            .negotiate_initialize(&request)?
            .with_instructions(self.instructions());
        let (mut changes, peer) = (self.tenant.host.changes(), context.peer);
        changes.mark_unchanged();
        tokio::spawn(self.closed.clone().run_until_cancelled_owned(async move {
            while changes.changed().await.is_ok() && peer.notify_tool_list_changed().await.is_ok() {
            }
        }));
        Ok(result)
    }

    fn accepted_subscription_filter(
        &self,
        requested: &SubscriptionFilter,
    ) -> Option<SubscriptionFilter> {
        // rmcp narrows this to what `get_info` offers.
        Some(requested.clone())
    }

    async fn listen(&self, context: SubscriptionContext) -> Reply<()> {
        let mut changes = self.tenant.host.changes();
        changes.mark_unchanged();
        loop {
            tokio::select! {
                Ok(()) = changes.changed() => drop(context.sink().notify_tool_list_changed().await),
                () = context.cancelled() => return Ok(()),
                () = self.tenant.stop.cancelled() => return Ok(()),
            }
        }
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Reply<ListToolsResult> {
        let tools = self.tenant.host.tools(&self.tenant.principal);
        Ok(ListToolsResult::with_all_items(
            tools.into_iter().map(describe).collect(),
        ))
    }

    async fn call_tool(
        &self,
        params: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Reply<CallToolResponse> {
        let arrived = Instant::now();
        let request = Request {
            tool: params.name.into(),
            arguments: params.arguments.unwrap_or_default(),
        };
        let over_http = || {
            context
                .extensions
                .get::<axum::http::request::Parts>()?
                .extensions
                .get()
        };
        let turn: Option<&Turn> = context.extensions.get().or_else(over_http);
        if let Some(turn) = turn {
            turn.reached().await;
        }
        let end_turn = || turn.map(Turn::end);
        if let Some(state) = &params.request_state {
            end_turn();
            let result = approval::result_in(params.input_responses.as_ref());
            return self.resume(request, state, result, &context).await;
        }
        let started = self.start(&request, None, arrived).await;
        end_turn();
        self.drive(request, started, &context).await
    }

    async fn list_prompts(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Reply<ListPromptsResult> {
        Ok(ListPromptsResult::with_all_items(prompt::list()))
    }

    async fn get_prompt(
        &self,
        request: GetPromptRequestParams,
        _: RequestContext<RoleServer>,
    ) -> Reply<GetPromptResponse> {
        prompt::get(&request).map(Into::into)
    }
}

fn describe(tool: tabwarden_runtime::Tool) -> Tool {
    let mut described = Tool::new(tool.name, tool.description, tool.input_schema);
    // Only hints that differ from the protocol's defaults, since each costs tokens.
    let mut hints = ToolAnnotations::new();
    hints.read_only_hint = tool.annotations.read_only.then_some(true);
    hints.destructive_hint =
        (!tool.annotations.read_only && !tool.annotations.destructive).then_some(false);
    described.annotations = (hints != ToolAnnotations::new()).then_some(hints);
    described
}
