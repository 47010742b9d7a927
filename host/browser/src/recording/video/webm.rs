//! Puts encoded VP8 frames into a WebM file.

/// One frame, as the encoder returned it.
pub struct Chunk {
    pub ms: u64,
    pub is_key: bool,
    pub data: Vec<u8>,
}

const EBML: u32 = 0x1A45_DFA3;
const DOC_TYPE: u32 = 0x4282;
const DOC_TYPE_VERSION: u32 = 0x4287;
const DOC_TYPE_READ_VERSION: u32 = 0x4285;
const SEGMENT: u32 = 0x1853_8067;
const INFO: u32 = 0x1549_A966;
const TIMESTAMP_SCALE: u32 = 0x2A_D7B1;
const DURATION: u32 = 0x4489;
const MUXING_APP: u32 = 0x4D80;
const WRITING_APP: u32 = 0x5741;
const TRACKS: u32 = 0x1654_AE6B;
const TRACK_ENTRY: u32 = 0xAE;
const TRACK_NUMBER: u32 = 0xD7;
const TRACK_UID: u32 = 0x73C5;
const TRACK_TYPE: u32 = 0x83;
const CODEC_ID: u32 = 0x86;
const VIDEO: u32 = 0xE0;
const PIXEL_WIDTH: u32 = 0xB0;
const PIXEL_HEIGHT: u32 = 0xBA;
const CUES: u32 = 0x1C53_BB6B;
const CUE_POINT: u32 = 0xBB;
const CUE_TIME: u32 = 0xB3;
const CUE_TRACK_POSITIONS: u32 = 0xB7;
const CUE_TRACK: u32 = 0xF7;
const CUE_CLUSTER_POSITION: u32 = 0xF1;
const CLUSTER: u32 = 0x1F43_B675;
const TIMESTAMP: u32 = 0xE7;
const SIMPLE_BLOCK: u32 = 0xA3;

/// Sizes and numbers always take eight bytes, so an element's length does not depend on them.
fn element(id: u32, parts: &[&[u8]]) -> Vec<u8> {
    let size = parts.iter().map(|part| part.len() as u64).sum::<u64>() | (1 << 56);
    let id = &id.to_be_bytes()[id.leading_zeros() as usize / 8..];
    [id, &size.to_be_bytes(), &parts.concat()].concat()
}

fn number(id: u32, value: u64) -> Vec<u8> {
    element(id, &[&value.to_be_bytes()])
}

/// A block's time is 16 bits from its cluster's. The caller's key frames come often enough for that.
fn cluster(chunks: &[Chunk]) -> Vec<u8> {
    let block = |chunk: &Chunk| {
        let offset = ((chunk.ms - chunks[0].ms) as i16).to_be_bytes();
        let flags = u8::from(chunk.is_key) << 7;
        element(SIMPLE_BLOCK, &[&[0x81], &offset, &[flags], &chunk.data])
    };
    let blocks: Vec<_> = chunks.iter().map(block).collect();
    element(
        CLUSTER,
        &[&number(TIMESTAMP, chunks[0].ms), &blocks.concat()],
    )
}

/// The index by which a player seeks. `position` is that of the first cluster in the segment.
fn cues(clusters: &[(u64, Vec<u8>)], mut position: usize) -> Vec<u8> {
    let mut points = Vec::new();
    for (ms, cluster) in clusters {
        let at = number(CUE_CLUSTER_POSITION, position as u64);
        let place = element(CUE_TRACK_POSITIONS, &[&number(CUE_TRACK, 1), &at]);
        points.extend(element(CUE_POINT, &[&number(CUE_TIME, *ms), &place]));
        position += cluster.len();
    }
    element(CUES, &[&points])
}

pub fn write(chunks: &[Chunk], [width, height]: [u32; 2], length_ms: u64) -> Vec<u8> {
    let versions = [
        number(DOC_TYPE_VERSION, 2),
        number(DOC_TYPE_READ_VERSION, 2),
    ];
    let head = element(EBML, &[&element(DOC_TYPE, &[b"webm"]), &versions.concat()]);
    let info = [
        number(TIMESTAMP_SCALE, 1_000_000),
        element(DURATION, &[&(length_ms as f64).to_be_bytes()]),
        element(MUXING_APP, &[b"Tabwarden"]),
        element(WRITING_APP, &[b"Tabwarden"]),
    ];
    let size = [
        number(PIXEL_WIDTH, width.into()),
        number(PIXEL_HEIGHT, height.into()),
    ];
    let track = [
        number(TRACK_NUMBER, 1),
        number(TRACK_UID, 1),
        number(TRACK_TYPE, 1),
        element(CODEC_ID, &[b"V_VP8"]),
        element(VIDEO, &[&size.concat()]),
    ];
    let info = element(INFO, &[&info.concat()]);
    let tracks = element(TRACKS, &[&element(TRACK_ENTRY, &[&track.concat()])]);
    let groups = chunks.chunk_by(|_, next| !next.is_key);
    let clusters: Vec<_> = groups.map(|group| (group[0].ms, cluster(group))).collect();
    let cues = cues(
        &clusters,
        info.len() + tracks.len() + cues(&clusters, 0).len(),
    );
    let mut parts: Vec<&[u8]> = vec![&info, &tracks, &cues];
    parts.extend(clusters.iter().map(|(_, cluster)| cluster.as_slice()));
    [head, element(SEGMENT, &parts)].concat()
}
