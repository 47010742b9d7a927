//! SOCKS 5 (RFC 1928), as far as the browser speaks it to a gateway and a
//! gateway to a proxy. No page can make the browser send its greeting.

use std::io;
use std::net::{Ipv4Addr, Ipv6Addr};

use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use url::Host;

const VERSION: u8 = 5;
const CONNECT: u8 = 1;
const SUCCESS: u8 = 0;
const NO_LOGIN: u8 = 0;
const PASSWORD: u8 = 2;
const IPV4: u8 = 1;
const NAME: u8 = 3;
const IPV6: u8 = 4;

/// Returns the browser's destination, and reports success without connecting. Only
/// its first bytes show the scheme, which the policy needs before any connection is made.
pub async fn accept(client: &mut (impl AsyncRead + AsyncWrite + Unpin)) -> io::Result<(Host, u16)> {
    expect(client, &[VERSION], "is not SOCKS 5").await?;
    read_length_prefixed(client).await?;
    client.write_all(&[VERSION, NO_LOGIN]).await?;
    expect(
        client,
        &[VERSION, CONNECT, 0],
        "is not a request to connect",
    )
    .await?;
    let destination = read_address(client).await?;
    client
        .write_all(&[VERSION, SUCCESS, 0, IPV4, 0, 0, 0, 0, 0, 0])
        .await?;
    Ok(destination)
}

/// Has a proxy connect to a host, which it resolves itself. An error is a clause about the proxy.
pub async fn connect(
    proxy: &mut (impl AsyncRead + AsyncWrite + Unpin),
    host: Host<&str>,
    port: u16,
    login: Option<(&str, &str)>,
) -> io::Result<()> {
    let offer: &[u8] = if login.is_some() {
        &[VERSION, 2, NO_LOGIN, PASSWORD]
    } else {
        &[VERSION, 1, NO_LOGIN]
    };
    proxy.write_all(offer).await?;
    expect(proxy, &[VERSION], "does not speak SOCKS 5").await?;
    match (proxy.read_u8().await?, login) {
        (NO_LOGIN, _) => {}
        (PASSWORD, Some((user, password))) => {
            proxy
                .write_all(&[vec![1], length_prefixed(user)?, length_prefixed(password)?].concat())
                .await?;
            proxy.read_u8().await?;
            expect(proxy, &[SUCCESS], "rejected the user or the password").await?;
        }
        _ => return Err(io::Error::other("asks for a user and a password")),
    }
    let host = match host {
        Host::Ipv4(ip) => [&[IPV4], &ip.octets()[..]].concat(),
        Host::Ipv6(ip) => [&[IPV6], &ip.octets()[..]].concat(),
        Host::Domain(name) => [vec![NAME], length_prefixed(name)?].concat(),
    };
    proxy
        .write_all(&[&[VERSION, CONNECT, 0], &host[..], &port.to_be_bytes()].concat())
        .await?;
    expect(proxy, &[VERSION, SUCCESS, 0], "could not connect there").await?;
    // Where the proxy connected from is of no use.
    read_raw_address(proxy).await.map(drop)
}

async fn expect(
    from: &mut (impl AsyncRead + Unpin),
    bytes: &[u8],
    message: &str,
) -> io::Result<()> {
    for &byte in bytes {
        if from.read_u8().await? != byte {
            return Err(io::Error::other(message));
        }
    }
    Ok(())
}

async fn read_address(from: &mut (impl AsyncRead + Unpin)) -> io::Result<(Host, u16)> {
    let (text, port) = read_raw_address(from).await?;
    let host = text.parse().map(Host::Ipv6).or_else(|_| Host::parse(&text));
    Ok((host.map_err(io::Error::other)?, port))
}

async fn read_raw_address(from: &mut (impl AsyncRead + Unpin)) -> io::Result<(String, u16)> {
    let host = match from.read_u8().await? {
        IPV4 => Ipv4Addr::from(from.read_u32().await?).to_string(),
        IPV6 => Ipv6Addr::from(from.read_u128().await?).to_string(),
        NAME => String::from_utf8(read_length_prefixed(from).await?).map_err(io::Error::other)?,
        _ => return Err(io::Error::other("sent an unknown kind of address")),
    };
    Ok((host, from.read_u16().await?))
}

async fn read_length_prefixed(from: &mut (impl AsyncRead + Unpin)) -> io::Result<Vec<u8>> {
    let mut bytes = vec![0; from.read_u8().await?.into()];
    from.read_exact(&mut bytes).await?;
    Ok(bytes)
}

fn length_prefixed(text: &str) -> io::Result<Vec<u8>> {
    let length = u8::try_from(text.len())
        .map_err(|_| io::Error::other("takes no name or password over 255 bytes"))?;
    Ok([&[length], text.as_bytes()].concat())
}

#[cfg(test)]
mod tests {
    use futures::executor::block_on;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn hosts() -> impl Strategy<Value = Host> {
        prop_oneof![
            any::<u32>().prop_map(|bits| Host::Ipv4(bits.into())),
            any::<u128>().prop_map(|bits| Host::Ipv6(bits.into())),
            "[a-z]{1,20}\\.test".prop_map(Host::Domain),
        ]
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn what_is_asked_for_is_what_is_read(host in hosts(), port: u16) {
            let url = url::Url::parse(&format!("http://{host}")).unwrap();
            let (mut near, mut far) = tokio::io::duplex(1024);
            let asking = connect(&mut near, url.host().unwrap(), port, None);
            let (asked, read) = block_on(futures::future::join(asking, accept(&mut far)));
            prop_assert!(asked.is_ok());
            prop_assert_eq!(read.unwrap(), (host, port));
        }

        #[test]
        fn an_http_request_is_not_taken_for_a_greeting(request in "[A-Z]{1,7} /[ -~]{0,40}") {
            let mut client = tokio::io::join(request.as_bytes(), tokio::io::sink());
            prop_assert!(block_on(accept(&mut client)).is_err());
        }

        #[test]
        fn any_bytes_from_either_side_end_in_a_value_or_an_error(
            start in prop::sample::select(vec![&[][..], &[5, 1, 0, 5, 1, 0], &[5, 0, 5, 0, 0], &[5, 2, 1, 0, 5, 0, 0]]),
            rest in prop::collection::vec(prop_oneof![0..6_u8, any::<u8>()], 0..300),
            password in ".{0,300}",
        ) {
            let bytes = [start, &rest].concat();
            let peer = || tokio::io::join(bytes.as_slice(), tokio::io::sink());
            if let Ok((host, _)) = block_on(accept(&mut peer())) {
                prop_assert_eq!(Host::parse(&host.to_string()).ok(), Some(host));
            }
            let connected = block_on(connect(&mut peer(), Host::Domain("a.test"), 80, Some(("user", &password))));
            prop_assert!(connected.is_err() || bytes[0] == VERSION);
        }
    }
}
